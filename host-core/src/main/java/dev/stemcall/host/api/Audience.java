package dev.stemcall.host.api;

/** Some clients. Who they are is worked out at each send. */
public interface Audience {
    /** Sends to these clients. */
    @Script.Constant
    Caller clientCall();

    /** The same clients, less one player. */
    Audience except(Player player);
}
