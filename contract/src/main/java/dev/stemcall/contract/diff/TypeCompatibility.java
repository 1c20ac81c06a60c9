package dev.stemcall.contract.diff;

import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides whether every value of one type converts to another. When in doubt, it says that some may not. */
final class TypeCompatibility {
    private static final long FLOAT32_INTEGERS = 1L << 24;
    private static final long FLOAT64_INTEGERS = 1L << 53;

    private final Set<List<RecordType>> compared = new HashSet<>();

    private TypeCompatibility() {}

    /** The first reason why a value of {@code was} may not fit {@code is}, or nothing if all do. */
    static Optional<String> misfit(Type was, Type is) {
        return new TypeCompatibility().compare(was, is);
    }

    private Optional<String> compare(Type was, Type is) {
        if (is instanceof NullableType to) {
            return compare(was instanceof NullableType from ? from.inner() : was, to.inner());
        } else if (was instanceof ArrayType from && is instanceof ArrayType to) {
            return compare(from.element(), to.element());
        } else if (was instanceof DictionaryType from && is instanceof DictionaryType to) {
            return compare(from.key(), to.key()).or(() -> compare(from.value(), to.value()));
        } else if (was instanceof RecordType from && is instanceof RecordType to) {
            return compared.add(List.of(from, to)) ? fields(from, to) : Optional.empty();
        } else if (was instanceof EnumType from && is instanceof EnumType to) {
            return from.members().keySet().stream()
                    .filter(member -> !to.members().containsKey(member))
                    .findFirst()
                    .map(member -> to + " has no member " + member);
        }
        boolean holds = (isText(is) && (isText(was) || was instanceof EnumType))
                || (was instanceof Scalar from && is instanceof Scalar to && holds(from, to));
        return holds ? Optional.empty() : Optional.of(is + " can't hold every " + was);
    }

    private Optional<String> fields(RecordType from, RecordType to) {
        for (Field field : from.fields()) {
            Optional<Field> kept = to.fields().stream()
                    .filter(it -> it.name().equals(field.name()))
                    .findFirst();
            Optional<String> misfit = kept.isEmpty()
                    ? Optional.of(to + " has no field " + field.name())
                    : compare(field.type(), kept.get().type());
            if (misfit.isPresent()) {
                return misfit;
            }
        }
        return Optional.empty();
    }

    private static boolean holds(Scalar from, Scalar to) {
        if (from == to) {
            return true;
        } else if (!isWhole(from) || from == Scalar.UINT64) {
            return from == Scalar.FLOAT32 && to == Scalar.FLOAT64;
        } else if (to.isFloat()) {
            return from.max() <= (to == Scalar.FLOAT32 ? FLOAT32_INTEGERS : FLOAT64_INTEGERS);
        }
        return isWhole(to) && to.min() <= from.min() && from.max() <= to.max();
    }

    private static boolean isWhole(Scalar type) {
        return type.isInteger() || type == Scalar.IDENT;
    }

    private static boolean isText(Type type) {
        return type == Scalar.STRING || type == Scalar.HSTRING;
    }
}
