package dev.stemcall.scriptclient;

import dev.stemcall.client.ConnectionListener;
import dev.stemcall.wire.Failure;

/** Receives a script client's traffic events, on its script thread. */
public interface TrafficListener extends ConnectionListener {
    default void sent() {}

    default void received() {}

    default void answered(String request, long nanos) {}

    default void requestFailed(String request, Failure failure) {}
}
