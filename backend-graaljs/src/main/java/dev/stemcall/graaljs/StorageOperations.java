package dev.stemcall.graaljs;

import dev.stemcall.host.api.Storage;
import dev.stemcall.host.api.model.Overload;
import java.util.ArrayList;
import java.util.List;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** What storage.js needs. */
final class StorageOperations {
    private StorageOperations() {}

    static void addTo(Operations operations, ScriptEntry gate, Packer packer) {
        operations.add(
                "storage.update",
                (storage, keys, attempt) -> packer.untyped(Overload.receiver(Storage.class, storage)
                        .update(
                                ArgumentChecks.texts("the keys", keys),
                                old -> changed(gate.call(OpaqueValue.value(attempt), packer.untyped(old))))));
    }

    /** If the script's function threw, storage.js gives null, which aborts the update, and keeps the error. */
    private static List<@Nullable Object> changed(Value values) {
        return new ArrayList<>(ArgumentChecks.list("the result of update's function", values.as(Object.class)));
    }
}
