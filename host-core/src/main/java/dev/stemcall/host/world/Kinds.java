package dev.stemcall.host.world;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.host.state.Layout;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The kinds that the live scripts declare. Belongs to the node's thread. */
public final class Kinds {
    private Map<String, Layout> layouts = Map.of();

    static Map<String, Layout> layoutsOf(Contract contract) {
        return contract.kinds().stream().collect(Collectors.toUnmodifiableMap(Kind::name, Layout::new));
    }

    void replace(Map<String, Layout> next) {
        layouts = next;
    }

    public boolean declares(String kind, Family family) {
        Layout layout = layouts.get(kind);
        return layout != null && layout.kind().family() == family;
    }

    /** The declared kind, or an error that says how to declare it. */
    public Layout require(String kind, Family family) {
        Layout layout = layouts.get(kind);
        require(layout == null ? null : layout.kind(), kind, family);
        return Objects.requireNonNull(layout);
    }

    public static void require(@Nullable Kind declared, String name, Family family) {
        if (declared == null || declared.family() != family) {
            String tag = family == Family.AREA ? "Area" : "Entity";
            throw new IllegalArgumentException(name + " is not a kind of " + tag.toLowerCase(Locale.ROOT)
                    + "; declare it with ///@ " + tag + " " + name);
        }
    }

    void requireLocated(String kind) {
        Layout layout = layouts.get(kind);
        if (layout == null || layout.location() == null) {
            throw new IllegalArgumentException(kind + " is not a kind of entity or player with a Location property");
        }
    }

    /** A kind that only another node's scripts declare has no properties here. */
    Layout orBlank(String kind, Family family) {
        return declares(kind, family) ? require(kind, family) : new Layout(Kind.blank(kind, family));
    }
}
