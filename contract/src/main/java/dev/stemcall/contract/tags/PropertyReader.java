package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Persist;
import dev.stemcall.contract.model.Property;
import dev.stemcall.contract.model.PropertyOptions;
import dev.stemcall.contract.model.Sync;
import dev.stemcall.contract.value.ValueReader;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads what follows one property's name. */
final class PropertyReader {
    private static final List<String> OPTIONS = List.of("Sync", "Persist", "Location", "Precision", "History");

    private final Tag tag;
    private final @Nullable JsonNode initial;
    private Sync sync = Sync.NONE;
    private Persist persist = Persist.NONE;
    private @Nullable BigDecimal precision;
    private long historyMillis;

    PropertyReader(Tag tag) {
        this.tag = tag;
        this.initial = tag.accept("=") ? Literals.value(tag) : null;
    }

    void readOptions() {
        refuseLoneLazy();
        tag.options(OPTIONS, option -> {
            switch (option) {
                case "Sync" ->
                    sync = tag.oneOf("who sees the property", List.of("Owner", "Viewers"))
                                    .equals("Owner")
                            ? Sync.OWNER
                            : Sync.VIEWERS;
                case "Persist" -> persist = tag.accept("Lazy") ? Persist.LAZY : Persist.STRICT;
                case "Precision" -> precision = Literals.decimal(tag, option, "1e-9", "1e9");
                case "History" -> historyMillis = tag.millis(option);
                default -> {}
            }
            refuseLoneLazy();
            if (tag.accept("=")) {
                throw new BadTag(
                        "the initial value comes before the options; move it to just after the property's name");
            }
        });
    }

    private void refuseLoneLazy() {
        if (tag.accept("Lazy")) {
            throw new BadTag("Lazy must come right after Persist; write `Persist Lazy`");
        }
    }

    /** The property, whose type must be sound. A bad initial value is reported and left out. */
    Property property(Kind kind, String name, Type type, Map<RecordType, Map<String, JsonNode>> defaults) {
        Object value = null;
        try {
            value = initial == null ? null : ValueReader.read(type, initial, defaults);
        } catch (BadValue bad) {
            tag.report("bad initial value for " + bad.under(name).getMessage() + "; change the value or the type");
        }
        PropertyOptions options = new PropertyOptions(value, precision, tag.has("Location"), persist, historyMillis);
        return Property.of(kind.name(), name, type, sync, options, tag.origin());
    }
}
