package dev.stemcall.host.node;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.host.execution.ScriptVersion;
import dev.stemcall.host.loading.Bindings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The scripts that a node runs now, and the earlier versions that are still finishing. Belongs to the node's thread. */
final class LiveScripts {
    private final List<ScriptVersion> versions = new ArrayList<>();
    private @Nullable LoadedScripts live;

    boolean isEmpty() {
        return live == null;
    }

    Bindings bindings() {
        return Objects.requireNonNull(live).bindings();
    }

    Contract contract() {
        return Objects.requireNonNull(live).contract();
    }

    void replace(LoadedScripts next) {
        versions.removeIf(ScriptVersion::isClosed);
        versions.forEach(ScriptVersion::retire);
        versions.add(next.version());
        live = next;
    }

    /** Frees what earlier scripts hold, without waiting for their timers and handlers. */
    void closeEarlier() {
        versions.subList(0, versions.size() - 1).forEach(ScriptVersion::close);
    }

    void closeAll() {
        versions.forEach(ScriptVersion::close);
    }
}
