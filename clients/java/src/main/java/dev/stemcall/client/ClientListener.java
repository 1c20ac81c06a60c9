package dev.stemcall.client;

/** Receives the events of a client and its world, in order with its handlers. */
public interface ClientListener extends ConnectionListener {
    /** The player has arrived. This comes first, and again after each new login. */
    default void ready(WorldObject player) {}

    /** An area, an entity or another player has come into sight, with its properties. */
    default void appear(WorldObject object) {}

    default void vanish(WorldObject object) {}

    /** A property has a new value. So have all the others that changed with it. */
    default void change(WorldObject object, String property) {}

    /** An entity has moved to another area, or has another owner. */
    default void place(WorldObject entity) {}

    /** A player has entered or left an area. */
    default void member(WorldObject area, WorldObject player, boolean present) {}
}
