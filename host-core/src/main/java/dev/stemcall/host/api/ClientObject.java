package dev.stemcall.host.api;

/** What a player, an area or an entity has only on a client. */
public interface ClientObject extends BaseObject {
    /** On a client: sends to the server. */
    @Script.Constant
    Caller serverCall();

    /** On a client: sends to other clients, through the server. */
    default Caller relay(String audience) {
        return relay(audience, 0);
    }

    /** On a client: with the audience {@code SingleClient}, sends to one other client. */
    Caller relay(String audience, long playerId);
}
