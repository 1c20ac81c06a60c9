package dev.stemcall.client;

import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.time.Duration;

/** The events that typed and untyped clients share. */
public interface ConnectionListener {
    /** The link has gone down and the client is trying to resume, or it has resumed. */
    default void link(boolean online) {}

    /**
     * The host has refused a one-way call or a relay, or this client has refused what the host sent. Unless overridden,
     * this logs.
     *
     * @param subject the name of the call, or of the kind whose property it was
     */
    default void failed(String subject, Failure failure) {
        System.getLogger(Client.class.getName())
                .log(System.Logger.Level.WARNING, subject + " failed: " + failure.getMessage());
    }

    /** A callback has thrown. Unless overridden, this logs. */
    default void error(Throwable error) {
        System.getLogger(Client.class.getName())
                .log(System.Logger.Level.ERROR, "an error occurred in a Stemcall client", error);
    }

    /** With {@link ClientBuilder#reconnect}: the player is gone, and the client will log in again after this delay. */
    default void reconnecting(Code code, String reason, Duration delay) {}

    /** The player has left permanently. This is the last event. */
    default void closed(Code code, String reason) {}
}
