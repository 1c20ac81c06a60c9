package dev.stemcall.groovy;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.groovy.api.Bridge;
import dev.stemcall.groovy.api.FromHost;
import dev.stemcall.groovy.api.ToHost;
import dev.stemcall.groovy.execution.Fibers;
import dev.stemcall.host.backend.Parameter;
import dev.stemcall.host.backend.Signature;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The call path into one handler. All that can be decided beforehand has been. Immutable. */
final class Invoker implements Fibers.Body {
    private final MethodHandle method;
    private final Origin origin;
    private final Bridge bridge;
    private final Parameter[] parameters;
    private final boolean answers;

    /** The places of the arguments that scripts don't take as they are. */
    private final int[] converted;

    Invoker(MethodHandle method, Signature signature, Origin origin, Bridge bridge) {
        this.method = method;
        this.origin = origin;
        this.bridge = bridge;
        this.parameters = signature.parameters().toArray(Parameter[]::new);
        this.answers = signature.result() != null;
        this.converted = IntStream.range(0, parameters.length)
                .filter(i -> !(parameters[i] instanceof Parameter.Value value && FromHost.keeps(value.type())))
                .toArray();
    }

    @Override
    public @Nullable Object run(@Nullable Object[] arguments) throws Throwable {
        for (int i : converted) {
            arguments[i] = bridge.argument(parameters[i], arguments[i]);
        }
        Object result = (Object) method.invokeExact(arguments);
        if (result instanceof CompletionStage<?> future) {
            result = bridge.fibers().await(future);
        }
        bridge.fibers().refuseIfAsked(result);
        return answers ? ToHost.value(result) : null;
    }

    @Override
    public Origin origin() {
        return origin;
    }
}
