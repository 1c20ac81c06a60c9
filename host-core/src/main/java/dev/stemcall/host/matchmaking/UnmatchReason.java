package dev.stemcall.host.matchmaking;

/** Why a ticket ended without a match, as the {@code unmatched} hook is told. */
final class UnmatchReason {
    /** The player's own doing, so the hook doesn't run. */
    static final String NONE = "";

    /** Another member of the party left, was lost with its node, cancelled, or took another ticket. */
    static final String PARTY_CHANGED = "PartyChanged";

    /** The player has entered a locked area in some other way. */
    static final String IN_MATCH = "InMatch";

    /** Its match could not be started, or the queue no longer takes it. */
    static final String UNAVAILABLE = "Unavailable";

    private UnmatchReason() {}
}
