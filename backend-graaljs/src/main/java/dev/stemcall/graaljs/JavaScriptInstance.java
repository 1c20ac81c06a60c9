package dev.stemcall.graaljs;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.graaljs.modules.ModuleGraph;
import dev.stemcall.host.backend.Namespace;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.host.backend.ScriptInstance;
import java.util.List;
import org.graalvm.polyglot.PolyglotException;

/** One running copy of the JavaScript scripts. */
final class JavaScriptInstance implements ScriptInstance {
    private final ScriptRealm realm;
    private final ScriptEntry gate;
    private final ScriptLoader loader;
    private final Bridge bridge;

    JavaScriptInstance(ModuleGraph files, Contract contract, ScriptContext context) {
        realm = new ScriptRealm(files);
        ScriptErrors errors = new ScriptErrors(realm);
        Packer packer = new Packer(realm, context);
        gate = new ScriptEntry(realm, errors, context);
        loader = new ScriptLoader(files, realm, errors, new HandlerBinder(realm, gate, packer));
        Operations operations = new Operations();
        loader.addTo(operations);
        CallOperations.addTo(operations, contract, packer);
        ApiOperations.addTo(operations, context.host(), packer.results());
        PropertyOperations.addTo(operations, contract, packer);
        StorageOperations.addTo(operations, gate, packer);
        SystemOperations.addTo(operations, context);
        TimeOperations.addTo(operations, context, gate);

        bridge = new Bridge(operations, gate, packer, new StepBridge(context, gate, errors));
    }

    @Override
    public List<Namespace> load(Problems problems) {
        try {
            realm.start(bridge);
        } catch (PolyglotException e) {
            throw e.isInterrupted() ? new ScriptError(Origin.NONE, "the script was stopped", List.of()) : e;
        }
        List<Namespace> namespaces = loader.load(problems);
        gate.takeUnhandled().forEach(error -> problems.add(error.origin(), String.valueOf(error.getMessage())));
        return namespaces;
    }

    @Override
    public void interrupt(Thread scriptThread) {
        realm.interrupt();
    }

    /** GraalJS interrupts the Java thread too. */
    @Override
    public void recover() {
        Thread.interrupted();
    }

    @Override
    public void close() {
        realm.close();
    }
}
