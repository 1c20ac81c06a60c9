package dev.stemcall.host.backend;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;

/** Thrown by an await when the host cancels its handler. The host has logged the cause, so this is never logged again. */
public final class HandlerCancelled extends Failure {
    public HandlerCancelled(String why) {
        super(Code.TIMEOUT, "the handler was cancelled: " + why);
    }
}
