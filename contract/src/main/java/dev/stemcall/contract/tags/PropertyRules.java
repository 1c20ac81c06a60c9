package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Persist;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.contract.model.TypeGraph;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.RecordValue;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reports the options of a property that don't suit its type, its kind or each other. */
final class PropertyRules {
    private PropertyRules() {}

    static void check(Tag tag, Kind kind, Property property) {
        if (property.sync() == Sync.OWNER && kind.family() == Family.AREA) {
            tag.report("an area has no owner; use Sync Viewers");
        }
        if (property.persist() != Persist.NONE && kind.family() == Family.ENTITY && !kind.persist()) {
            tag.report(kind.name() + " entities are not saved, so their properties can't be; add Persist to `Entity "
                    + kind.name() + "`, or remove it here");
        }
        if (property.historyMillis() != 0 && property.sync() != Sync.VIEWERS) {
            tag.report("History records what other players saw, so it needs Sync Viewers; add that, or remove History");
        }
        if (property.location()) {
            checkLocation(tag, kind, property.type());
        }
        BigDecimal precision = property.precision();
        if (precision != null) {
            checkPrecision(tag, property, precision);
        }
    }

    private static void checkLocation(Tag tag, Kind kind, Type type) {
        if (kind.family() == Family.AREA) {
            tag.report("an area has no location; remove Location, which is for Player and kinds of entity");
        } else if (!type.equals(RecordType.VECTOR2) && !type.equals(RecordType.VECTOR3)) {
            tag.report("a Location can't be " + type + "; make it a Vector2 or a Vector3");
        }
    }

    private static void checkPrecision(Tag tag, Property property, BigDecimal precision) {
        double limit = precision.doubleValue() * Property.MAX_PRECISION_STEPS;
        if (property.sync() == Sync.NONE) {
            tag.report("Precision rounds what clients get, but " + property
                    + " is not synced; add Sync, or remove Precision");
        }
        if (!TypeGraph.reachable(List.of(property.type())).stream().allMatch(PropertyRules::isFloatOrStruct)) {
            tag.report("Precision is only for a float or a Struct of floats, and not for " + property.type()
                    + "; remove it");
        } else if (largest(property.startValue()) > limit) {
            tag.report("with Precision " + precision.toPlainString() + ", values must be within " + limit
                    + " of zero, but " + property
                    + " starts outside that range; raise Precision, or change the initial value");
        }
    }

    private static boolean isFloatOrStruct(Type type) {
        return type instanceof RecordType record
                ? record.isStruct()
                : type instanceof Scalar scalar && scalar.isFloat();
    }

    private static double largest(@Nullable Object value) {
        if (value instanceof RecordValue record) {
            return Arrays.stream(record.values())
                    .mapToDouble(PropertyRules::largest)
                    .max()
                    .orElse(0);
        }
        return value instanceof Number number ? Math.abs(number.doubleValue()) : 0;
    }
}
