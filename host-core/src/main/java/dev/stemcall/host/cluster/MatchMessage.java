package dev.stemcall.host.cluster;

import java.util.List;
import java.util.Map;

/** What nodes say to each other for matchmaking. A node that is alone says the same to itself. */
public sealed interface MatchMessage extends Message.Matchmaking {
    /** Asks for the ids and numbers of players of the receiver's areas of a kind that have these labels. */
    record ListAreas(String kind, Map<String, String> labels) implements MatchMessage {}

    /** Asks the coordinator to seat players. {@code current} is the area of that kind that they are all in, or 0. */
    record FindSeats(String kind, int capacity, Map<String, String> labels, List<PlayerRef> players, long current)
            implements MatchMessage {}

    /** The sender coordinates this kind. Answered after a {@link Listed} for each of the receiver's areas of it. */
    record Subscribe(String kind) implements MatchMessage {}

    /** The state of one of the sender's areas. {@code seats} includes the reservation with that number, unless it is 0. */
    record Listed(String kind, String name, Map<String, String> labels, boolean locked, int seats, long reservation)
            implements MatchMessage {}

    /** The sender's area has closed. */
    record Unlisted(String kind, String name) implements MatchMessage {}

    /** Asks an area's home for seats that the coordinator has reserved. With {@code create}, it opens the area first. */
    record TakeSeats(
            String kind,
            String name,
            Map<String, String> labels,
            boolean create,
            List<PlayerRef> players,
            long reservation)
            implements MatchMessage {}

    /** A queue's declaration. It travels with the tickets, because the coordinator's scripts may be older. */
    record QueueRules(
            String name,
            String into,
            int minTeams,
            int maxTeams,
            int teamSize,
            double spread,
            double widen,
            long waitMillis) {}

    /** A player or a party that wants a match. */
    record Ticket(long id, String queue, Map<String, String> labels, List<PlayerRef> party) {}

    /** One player's part in a proposed match. {@code attempt} goes up each time that it returns to the queue. */
    record Entrant(PlayerRef player, long ticket, int attempt) {}

    /** Gives the receiver's player a ticket, or only checks that it could have it. */
    record Enlist(long player, Ticket ticket, boolean checkOnly) implements MatchMessage {}

    /** Cancels a player's ticket for a queue. The answer is a byte: 1 if that was done. */
    record Cancel(long player, String queue) implements MatchMessage {}

    /** Ends a player's part of a ticket, with {@code unmatched} unless the reason is empty. */
    record Unmatch(long player, long ticket, String reason) implements MatchMessage {}

    /** Tells the coordinator that one member of a ticket is waiting. */
    record Waiting(Ticket ticket, QueueRules rules, Entrant entrant, double rating, long waitedMillis)
            implements MatchMessage {}

    /** Tells the coordinator to forget a ticket. */
    record Withdrawn(long ticket) implements MatchMessage {}

    /** Asks the receiver to open an area for a match, and to bring its players in. */
    record StartMatch(String queue, String kind, Map<String, String> labels, List<List<Entrant>> teams)
            implements MatchMessage {}

    /** Asks a player's home to keep its ticket for the sender's match. */
    record Claim(Entrant entrant) implements MatchMessage {}

    /** A proposed match is off, so the player waits again. {@code blamed} counts that against its ticket. */
    record Release(Entrant entrant, boolean blamed) implements MatchMessage {}

    /** A moving player's part of a ticket. A node of 0 is none. */
    record HeldTicket(
            Ticket ticket,
            double rating,
            long waitedMillis,
            int attempt,
            int failures,
            long reportedTo,
            long claimedBy,
            boolean cancelled) {}
}
