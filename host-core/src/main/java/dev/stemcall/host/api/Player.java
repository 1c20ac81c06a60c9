package dev.stemcall.host.api;

import java.util.List;

/** Someone who has logged in. */
public interface Player extends BasePlayer, GameObject {
    @Override
    List<Area> areas();

    /** The player, and those who share a Visible area with it. */
    Audience nearby();

    default void kick() {
        kick("");
    }

    /** Closes its connection with Refused, and drops its calls that have not started. */
    void kick(String reason);
}
