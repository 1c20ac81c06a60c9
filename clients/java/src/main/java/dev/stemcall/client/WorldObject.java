package dev.stemcall.client;

import dev.stemcall.contract.model.Family;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A player, an area or an entity as one client sees it. It changes in step with the callbacks, may be read from any
 * thread, and keeps its last values once it has vanished.
 */
public interface WorldObject extends Sender {
    Client client();

    long id();

    Family family();

    String kind();

    /** An area's name; otherwise empty. */
    String name();

    /** False once it has vanished. If it comes into sight again, it is a new object. */
    boolean alive();

    /** The value of a {@code Sync} property, which must not be changed. */
    @Nullable
    Object get(String property);

    /**
     * The value to draw in this frame: between the two updates around a moment a little in the past, or for a controlled
     * object between two predicted steps. Every type of number gives a Double; vectors and quaternions work too.
     */
    Object smooth(String property);

    /** The host's latest value, with this object's unconfirmed inputs applied to it. */
    @Nullable
    Object predicted(String property);

    /** Sends an {@code Input} call at its rate, and predicts its effect. It replaces an earlier control of that call. */
    InputControl control(String call, InputControl.Sampler sampler, InputControl.Simulation simulation);

    /** An entity's area; otherwise null. */
    @Nullable
    WorldObject area();

    /** An entity's owner; null if there is none, or the client doesn't see it. */
    @Nullable
    WorldObject owner();

    /** The id of an entity's owner, whom the client may not see; 0 if there is none. */
    long ownerId();

    /** The players that the client knows to be in an area. */
    List<WorldObject> players();

    /** The entities in an area. */
    List<WorldObject> entities();

    /** The areas that the client knows a player to be in. */
    List<WorldObject> areas();
}
