package dev.stemcall.host.sync;

import dev.stemcall.wire.FrameKind;
import dev.stemcall.wire.WireWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The objects that a client has, area by area. */
public record ClientKnowledge(List<InArea> areas) {
    /** What it sees in one area. */
    public record InArea(long area, List<Long> players, List<Long> entities) {}

    Set<Long> ids() {
        Set<Long> ids = new HashSet<>();
        for (InArea each : areas) {
            ids.add(each.area());
            ids.addAll(each.players());
            ids.addAll(each.entities());
        }
        return ids;
    }

    /** Writes the frames that remove what {@code now} lacks. */
    void writeRemovals(ClientKnowledge now, long self, WireWriter out) {
        Set<Long> kept = now.ids();
        kept.add(self);
        for (InArea before : areas) {
            Set<Long> members = now.areas.stream()
                    .filter(each -> each.area() == before.area())
                    .flatMap(each -> each.players().stream())
                    .collect(Collectors.toSet());
            before.players().stream()
                    .filter(player -> !members.contains(player))
                    .forEach(player -> WorldEncoder.member(before.area(), player, false, out));
        }
        Stream.of(
                        areas.stream().flatMap(each -> each.entities().stream()),
                        areas.stream().flatMap(each -> each.players().stream()),
                        areas.stream().map(InArea::area))
                .flatMap(ids -> ids)
                .filter(kept::add)
                .forEach(id -> out.int64Frame(FrameKind.VANISH, id));
    }
}
