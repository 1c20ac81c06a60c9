package dev.stemcall.host.api;

/** One node of the cluster. */
@Script.Interned
public interface NodeHandle {
    long id();

    boolean isLocal();

    /** Sends to this node. */
    Caller nodeCall();
}
