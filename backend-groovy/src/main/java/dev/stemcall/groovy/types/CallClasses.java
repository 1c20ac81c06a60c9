package dev.stemcall.groovy.types;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.host.api.model.Route;
import org.jspecify.annotations.Nullable;

/** The names of the generated classes behind {@code ClientCall} and the like. */
public final class CallClasses {
    private CallClasses() {}

    /** The class with the calls that an object of this kind can send; for null, with those addressed to nothing. */
    public static String name(Route route, @Nullable Kind kind, Contract contract) {
        String unaddressed = route == Route.RELAY ? "RelayCalls" : route + "s";
        if (kind == null) {
            return unaddressed;
        }
        return route.addressed(kind.name(), contract).isEmpty()
                ? inherited(route, kind, contract)
                : unaddressed + "_" + kind.name();
    }

    /** Every kind of area extends the built-in one, so its senders must extend that one's too. */
    static String inherited(Route route, Kind kind, Contract contract) {
        boolean extendsArea = kind.family() == Family.AREA && !kind.name().equals(Kind.AREA);
        return name(route, extendsArea ? contract.kind(Kind.AREA).orElseThrow() : null, contract);
    }
}
