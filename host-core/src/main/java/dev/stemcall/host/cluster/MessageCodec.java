package dev.stemcall.host.cluster;

import dev.stemcall.contract.model.Signatures;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes messages in the wire's own primitives, component by component. A message's tag is a checksum of its shape, so
 * one that another release has changed is unknown instead of misread. Any thread.
 */
public final class MessageCodec {
    private record Part(BiConsumer<WireWriter, Object> writer, Function<WireReader, Object> reader, String shape) {}

    private static final Map<Class<?>, Part> BY_CLASS =
            recordsOf(Message.class).collect(Collectors.toUnmodifiableMap(type -> type, MessageCodec::record));
    private static final Map<Class<?>, Integer> TAGS = BY_CLASS.entrySet().stream()
            .collect(Collectors.toUnmodifiableMap(
                    Map.Entry::getKey, entry -> Signatures.id(entry.getValue().shape())));
    private static final Map<Integer, Part> BY_TAG = BY_CLASS.values().stream()
            .collect(Collectors.toUnmodifiableMap(part -> Signatures.id(part.shape()), part -> part));

    private static final Map<Class<?>, Part> BODIES = new ConcurrentHashMap<>();

    private MessageCodec() {}

    private static Stream<Class<?>> recordsOf(Class<?> type) {
        return type.isRecord()
                ? Stream.of(type)
                : Arrays.stream(type.getPermittedSubclasses()).flatMap(MessageCodec::recordsOf);
    }

    /** Writes any record of the components that a message may have, such as an answer. */
    public static byte[] toBytes(Record body) {
        Part part = BODIES.computeIfAbsent(body.getClass(), MessageCodec::record);
        WireWriter out = new WireWriter().int32(Signatures.id(part.shape()));
        part.writer().accept(out, body);
        return out.toBytes();
    }

    public static <T> T fromBytes(Class<T> type, byte[] bytes) {
        Part part = BODIES.computeIfAbsent(type, MessageCodec::record);
        WireReader in = new WireReader(bytes);
        if (in.int32() != Signatures.id(part.shape())) {
            throw new Failure(Code.PROTOCOL, "a node sent a " + type.getSimpleName() + " of another release");
        }
        return type.cast(part.reader().apply(in));
    }

    static void write(Message message, WireWriter out) {
        out.int32(Objects.requireNonNull(TAGS.get(message.getClass())));
        Objects.requireNonNull(BY_CLASS.get(message.getClass())).writer().accept(out, message);
    }

    static Message read(WireReader in) {
        Part part = BY_TAG.get(in.int32());
        if (part == null) {
            throw new Failure(Code.PROTOCOL, "a node sent a message that this version of Stemcall doesn't know");
        }
        return (Message) part.reader().apply(in);
    }

    private static Part of(java.lang.reflect.Type type) {
        if (type instanceof ParameterizedType map && map.getRawType() == Map.class) {
            return texts();
        } else if (type == double.class) {
            return new Part(
                    (out, value) -> out.int64(Double.doubleToLongBits((Double) value)),
                    in -> Double.longBitsToDouble(in.int64()),
                    "float64");
        } else if (type instanceof ParameterizedType list) {
            return list(of(list.getActualTypeArguments()[0]));
        } else if (type == long.class || type == Long.class) {
            return new Part((out, value) -> out.int64((Long) value), WireReader::int64, "int64");
        } else if (type == int.class) {
            return new Part((out, value) -> out.int32((Integer) value), WireReader::int32, "int32");
        } else if (type == boolean.class) {
            return new Part((out, value) -> out.int8((Boolean) value ? 1 : 0), in -> in.uint8() != 0, "bool");
        } else if (type == String.class) {
            return new Part((out, value) -> out.string((String) value), WireReader::string, "string");
        } else if (type == byte[].class) {
            return new Part(
                    (out, value) -> out.int32(((byte[]) value).length).bytes((byte[]) value),
                    in -> in.copy(in.count(1, 0)),
                    "uint8[]");
        }
        return record((Class<?>) type);
    }

    /** A map from texts to texts, which arrives sorted and immutable. */
    private static Part texts() {
        return new Part(
                (out, value) -> {
                    out.int32(((Map<?, ?>) value).size());
                    ((Map<?, ?>) value)
                            .forEach((key, text) -> out.string((String) key).string((String) text));
                },
                in -> {
                    Map<String, String> texts = new TreeMap<>();
                    for (int count = in.count(1, 0); count > 0; count--) {
                        texts.put(in.string(), in.string());
                    }
                    return Collections.unmodifiableMap(texts);
                },
                "string{}");
    }

    private static Part list(Part element) {
        return new Part(
                (out, value) -> {
                    out.int32(((List<?>) value).size());
                    ((List<?>) value).forEach(each -> element.writer().accept(out, each));
                },
                in -> {
                    List<Object> elements = new ArrayList<>();
                    for (int count = in.count(1, 0); count > 0; count--) {
                        elements.add(element.reader().apply(in));
                    }
                    return elements;
                },
                element.shape() + "[]");
    }

    private static Part record(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        Part[] parts = new Part[components.length];
        MethodHandle[] getters = new MethodHandle[components.length];
        StringJoiner shape = new StringJoiner(",", type.getSimpleName() + "{", "}");
        MethodType ofObject = MethodType.methodType(Object.class, Object.class);
        MethodHandle constructor;
        try {
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
            for (int i = 0; i < parts.length; i++) {
                parts[i] = of(components[i].getGenericType());
                getters[i] = lookup.unreflect(components[i].getAccessor()).asType(ofObject);
                shape.add(parts[i].shape() + " " + components[i].getName());
            }
            constructor = lookup.unreflectConstructor(type.getDeclaredConstructors()[0])
                    .asSpreader(Object[].class, parts.length)
                    .asType(ofObject);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return new Part(
                (out, value) -> {
                    for (int i = 0; i < parts.length; i++) {
                        parts[i].writer().accept(out, invoke(getters[i], value));
                    }
                },
                in -> {
                    Object[] values = new Object[parts.length];
                    Arrays.setAll(values, i -> parts[i].reader().apply(in));
                    return invoke(constructor, values);
                },
                shape.toString());
    }

    private static Object invoke(MethodHandle handle, Object argument) {
        try {
            return handle.invokeExact(argument);
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
