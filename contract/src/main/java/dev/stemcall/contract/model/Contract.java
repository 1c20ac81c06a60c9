package dev.stemcall.contract.model;

import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.RecordType;
import java.util.List;
import java.util.Optional;

/**
 * Everything that a scripts folder declares, in path and line order. The look-ups by name are linear: index what a hot
 * path needs.
 *
 * @param records the declared ones, without {@link RecordType#BUILT_IN}
 * @param kinds always with {@link Kind#PLAYER} and {@link Kind#AREA}
 */
public record Contract(
        List<EnumType> enums,
        List<RecordType> records,
        List<Call> calls,
        List<Kind> kinds,
        List<Timer> timers,
        List<String> hstrings,
        List<MatchQueue> queues,
        List<HttpRoute> routes,
        List<Leaderboard> leaderboards) {

    /** A contract with only what a client may know. */
    public static Contract forClients(
            List<EnumType> enums, List<RecordType> records, List<Call> calls, List<Kind> kinds, List<String> hstrings) {
        return new Contract(enums, records, calls, kinds, List.of(), hstrings, List.of(), List.of(), List.of());
    }

    /** The same contract with these calls instead. */
    public Contract with(List<Call> others) {
        return new Contract(enums, records, List.copyOf(others), kinds, timers, hstrings, queues, routes, leaderboards);
    }

    public List<Call> calls(Target target) {
        return calls.stream().filter(call -> call.target() == target).toList();
    }

    public Optional<Call> call(Target target, String name) {
        return calls.stream()
                .filter(call -> call.target() == target && call.name().equals(name))
                .findFirst();
    }

    /** The properties of every kind. */
    public List<Property> properties() {
        return kinds.stream().flatMap(kind -> kind.properties().stream()).toList();
    }

    public Optional<Kind> kind(String name) {
        return kinds.stream().filter(kind -> kind.name().equals(name)).findFirst();
    }

    /** Whether any property keeps a history, so that clients must say which moment they show. */
    public boolean hasHistory() {
        return kinds().stream()
                .flatMap(kind -> kind.properties().stream())
                .anyMatch(property -> property.historyMillis() > 0);
    }
}
