package dev.stemcall.groovy;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.groovy.compile.Compiled;
import dev.stemcall.groovy.compile.Compiled.HandlerMethod;
import dev.stemcall.groovy.compile.Compiled.ScriptClass;
import dev.stemcall.groovy.execution.Checkpoint;
import dev.stemcall.host.backend.Export;
import dev.stemcall.host.backend.Namespace;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.host.backend.ScriptInstance;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One copy of the scripts. It is loaded on one thread, and then belongs to the script thread. */
final class GroovyInstance implements ScriptInstance {
    private final Compiled compiled;
    private final InstanceLoader loader;

    GroovyInstance(Compiled compiled, Contract contract, ScriptContext context) {
        this.compiled = compiled;
        this.loader = new InstanceLoader(compiled, contract, context);
    }

    @Override
    public List<Namespace> load(Problems problems) {
        List<Namespace> namespaces = new ArrayList<>();
        for (ScriptClass type : compiled.declared()) {
            loader.bridge()
                    .fibers()
                    .attempt(() -> load(type, problems).ifPresent(namespaces::add), type.origin())
                    .ifPresent(error -> problems.add(error.origin(), String.valueOf(error.getMessage())));
        }
        return namespaces;
    }

    /** Runs the class's static initialisers, and makes its one object if it has handlers. */
    private Optional<Namespace> load(ScriptClass type, Problems problems) throws ReflectiveOperationException {
        // Were its first use at the bottom of a full stack, it could never be initialised.
        Class.forName(Checkpoint.class.getName(), true, loader);
        Class<?> loaded = Class.forName(type.name(), true, loader);
        if (type.handlers().isEmpty()) {
            return Optional.empty();
        }
        Optional<Constructor<?>> constructor = Arrays.stream(loaded.getDeclaredConstructors())
                .filter(candidate -> candidate.getParameterCount() == 0)
                .findFirst();
        if (constructor.isEmpty()) {
            problems.add(
                    type.origin(),
                    "class " + type.simpleName()
                            + " has handlers, so the host must create an instance of it; give it a constructor without parameters");
            return Optional.empty();
        }
        constructor.get().setAccessible(true);
        Object receiver = constructor.get().newInstance();
        List<Export> exports = new ArrayList<>();
        for (HandlerMethod handler : type.handlers()) {
            Class<?>[] parameters = MethodType.fromMethodDescriptorString(handler.descriptor(), loader)
                    .parameterArray();
            Method method = loader.loadClass(handler.owner()).getDeclaredMethod(handler.name(), parameters);
            exports.add(new MethodExport(handler, method, receiver, loader));
        }
        return Optional.of(new Namespace(type.simpleName(), type.origin(), exports));
    }

    @Override
    public void interrupt(Thread scriptThread) {
        loader.stopSwitch().stop(scriptThread);
    }

    @Override
    public void recover() {
        loader.stopSwitch().reset();
    }

    @Override
    public void close() {
        loader.release();
    }
}
