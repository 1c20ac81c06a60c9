package dev.stemcall.graaljs;

import dev.stemcall.host.backend.Cancellable;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.host.backend.ScriptError;
import dev.stemcall.host.backend.Step;
import java.util.Objects;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** {@link Step} for steps.js. It is public only for GraalJS, and belongs to the script thread. */
public final class StepBridge {
    private final ScriptContext context;
    private final ScriptEntry gate;
    private final ScriptErrors errors;

    StepBridge(ScriptContext context, ScriptEntry gate, ScriptErrors errors) {
        this.context = context;
        this.gate = gate;
        this.errors = errors;
    }

    @HostAccess.Export
    public @Nullable Object current() {
        return context.currentStep();
    }

    @HostAccess.Export
    public boolean isCurrent(Object step) {
        return ((Step) step).isCurrent();
    }

    @HostAccess.Export
    public boolean canContinue(Object step, boolean mustEnd) {
        return ((Step) step).canContinueNow() && !(mustEnd && isCurrent(step));
    }

    @HostAccess.Export
    public boolean isAbandoned(Object step) {
        return ((Step) step).isAbandoned();
    }

    @HostAccess.Export
    public void resume(Object step, Value code) {
        ((Step) step).resume(() -> gate.call(code));
    }

    @HostAccess.Export
    public void keep() {
        Step step = context.currentStep();
        if (step != null) {
            step.keep();
        }
    }

    /** Gives something to {@link #cancel}. */
    @HostAccess.Export
    public Object onGiveUp(Object step, Value interrupt) {
        return ((Step) step).onGiveUp(failure -> gate.call(interrupt, Packer.error(failure)));
    }

    /** Logs a rejection as unhandled when the running handler ends. Gives something to {@link #cancel}. */
    @HostAccess.Export
    public Object reportAtEnd(Value rejection) {
        Report report = new Report(errors.ofUnhandled(rejection));
        Objects.requireNonNull(context.currentStep()).atEndOfRun(report);
        return report;
    }

    @HostAccess.Export
    public void cancel(Object cancellable) {
        ((Cancellable) cancellable).cancel();
    }

    private final class Report implements Runnable, Cancellable {
        private @Nullable ScriptError error;

        Report(ScriptError error) {
            this.error = error;
        }

        @Override
        public void run() {
            if (error != null) {
                context.report(error);
            }
        }

        @Override
        public void cancel() {
            error = null;
        }
    }
}
