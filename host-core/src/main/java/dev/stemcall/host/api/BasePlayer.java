package dev.stemcall.host.api;

import dev.stemcall.contract.model.Family;
import java.util.List;

/** What a player has on both sides. */
public interface BasePlayer extends BaseObject {
    @Override
    default Family family() {
        return Family.PLAYER;
    }

    /** On a client, empty for any player but its own. */
    String account();

    List<String> roles();

    /** The areas that it is in. */
    List<? extends BaseArea> areas();

    /** False once it has left, and while its link is down. */
    boolean online();

    /** The smoothed round trip of its link in milliseconds; 0 until it is measured, and on a client for any player but its own. */
    double ping();
}
