package dev.stemcall.host.api;

/** An account, whether its player is online or not. */
@Script.AddressesPlayer
public interface Account {
    @Script.Constant
    String name();

    /**
     * Sends an {@code On Player} call. An offline player is loaded for it. A one-way call is saved with the step that sends it,
     * and is applied exactly once.
     */
    Caller nodeCall();

    /** The same account, which ignores a one-way call if it has had one with this key, such as an order's id. */
    Account once(String key);
}
