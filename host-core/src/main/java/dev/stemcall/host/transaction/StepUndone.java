package dev.stemcall.host.transaction;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;

/** The failure of an operation whose step was undone. The step's own error is the one to log, so this one never is. */
public final class StepUndone extends Failure {
    public StepUndone() {
        super(Code.UNAVAILABLE, "the step that started this operation failed, and was undone");
    }
}
