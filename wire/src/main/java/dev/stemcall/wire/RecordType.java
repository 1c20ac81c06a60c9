package dev.stemcall.wire;

import java.util.Arrays;
import java.util.List;

/** A Struct or a RefType. Its fields are set after it is made, because a RefType may contain itself. */
public final class RecordType implements Type {
    public static final RecordType VECTOR2 = floats("Vector2", "x", "y");
    public static final RecordType VECTOR3 = floats("Vector3", "x", "y", "z");
    public static final RecordType QUATERNION = floats("Quaternion", "x", "y", "z", "w");
    public static final List<RecordType> BUILT_IN = List.of(VECTOR2, VECTOR3, QUATERNION);

    private final String name;
    private final boolean struct;
    private List<Field> fields = List.of();
    private int minBytes;

    public RecordType(String name, boolean struct) {
        this.name = name;
        this.struct = struct;
    }

    private static RecordType floats(String name, String... fields) {
        return new RecordType(name, true)
                .define(Arrays.stream(fields)
                        .map(field -> new Field(Scalar.FLOAT32, field))
                        .toList());
    }

    /** Sets the fields, once, before the type is shared. It may reach itself only through a nullable or a collection. */
    public RecordType define(List<Field> declared) {
        if (!fields.isEmpty()) {
            throw new IllegalStateException(name + " already has its fields");
        }
        fields = List.copyOf(declared);
        return this;
    }

    /** Replaces the fields with the same ones that have defaults, before the type is shared. */
    public void defineDefaults(List<Field> withDefaults) {
        if (!fields.equals(withDefaults)) {
            throw new IllegalArgumentException(name + " has other fields");
        }
        fields = List.copyOf(withDefaults);
    }

    public String name() {
        return name;
    }

    /** True for a Struct, false for a RefType. */
    public boolean isStruct() {
        return struct;
    }

    public List<Field> fields() {
        return fields;
    }

    @Override
    public int minBytes() {
        if (minBytes == 0) {
            long sum =
                    fields.stream().mapToLong(field -> field.type().minBytes()).sum();
            minBytes = (int) Math.min(sum, Integer.MAX_VALUE);
        }
        return minBytes;
    }

    @Override
    public boolean fixedSize() {
        return struct;
    }

    @Override
    public String toString() {
        return name;
    }
}
