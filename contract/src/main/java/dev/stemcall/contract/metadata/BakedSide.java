package dev.stemcall.contract.metadata;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Target;
import java.util.Locale;

/** Which side of a contract a metadata file holds. {@link #toString()} is its name in files and messages. */
public enum BakedSide {
    SERVER,
    CLIENT;

    public String fileName() {
        return this + ".meta";
    }

    /** {@code In} if this side only receives the call, {@code Out} if it only sends it, and otherwise {@code InOut}. */
    public String direction(Call call) {
        if (call.relayable() || (this == SERVER && call.target().reachesNodes())) {
            return "InOut";
        }
        return (this == SERVER) == (call.target() == Target.SERVER) ? "In" : "Out";
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
