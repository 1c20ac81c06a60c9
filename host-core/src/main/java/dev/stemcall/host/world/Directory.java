package dev.stemcall.host.world;

import dev.stemcall.host.transaction.Journal;
import dev.stemcall.host.transaction.JournaledSet;
import dev.stemcall.wire.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a node's objects, and those of other nodes that it knows of. Belongs to the node's thread. */
public final class Directory {
    private final Journal journal;
    private final Map<Long, WorldObject> objects = new LinkedHashMap<>();
    private final JournaledSet<PlayerState> localPlayers;

    /** Every node's, oldest first. An account has several only while the news of a replacement is on its way. */
    private final Map<String, List<PlayerState>> playersByAccount = new HashMap<>();

    private final Set<AreaHandle> areas = new LinkedHashSet<>();

    final Set<PlayerState> moving = new LinkedHashSet<>();

    public Directory(Journal journal) {
        this.journal = journal;
        this.localPlayers = new JournaledSet<>(journal);
    }

    /** During a step, this still finds what the step has destroyed. */
    public @Nullable WorldObject find(long id) {
        return objects.get(id);
    }

    public <T extends WorldObject> Optional<T> find(long id, Class<T> type) {
        return Optional.ofNullable(objects.get(id)).filter(type::isInstance).map(type::cast);
    }

    /** The account's player on any node: the newest, and one that is leaving only if there is no other. */
    public @Nullable PlayerState findPlayer(String account) {
        List<PlayerState> known = playersByAccount.get(account);
        return known == null
                ? null
                : known.reversed().stream()
                        .filter(player -> !player.isDeparting())
                        .findFirst()
                        .orElse(known.getLast());
    }

    public @Nullable AreaHandle findArea(String kind, String name) {
        String text = Text.wellFormed(name);
        return find(AreaHandle.idOf(kind, text)) instanceof AreaHandle area
                        && area.name().equals(text)
                        && area.exists()
                ? area
                : null;
    }

    /** This node's, in order of arrival. */
    public JournaledSet<PlayerState> players() {
        return localPlayers;
    }

    /** Those at home here, in order of making. */
    public List<AreaHandle> areas() {
        return areas.stream().filter(Directory::isAtHome).toList();
    }

    public int localAreaCount() {
        int count = 0;
        for (AreaHandle area : areas) {
            count += isAtHome(area) ? 1 : 0;
        }
        return count;
    }

    private static boolean isAtHome(AreaHandle area) {
        return area.isLocal() && area.exists();
    }

    /** The players who are changing home. Not a copy. */
    public Set<PlayerState> moving() {
        return moving;
    }

    public int size() {
        return objects.size();
    }

    /** Wherever their homes are. */
    public int areaCount() {
        return areas.size();
    }

    public List<WorldObject> objects() {
        return List.copyOf(objects.values());
    }

    /** Players come and go only between steps. */
    void register(WorldObject object) {
        WorldObject before = objects.put(object.id(), object);
        if (object.equals(before)) {
            return;
        } else if (object instanceof PlayerState player) {
            playersByAccount
                    .computeIfAbsent(player.account(), _ -> new ArrayList<>(1))
                    .add(player);
        } else if (object instanceof AreaHandle area) {
            areas.add(area);
        }
        journal.onRollback(() -> {
            forget(object);
            if (before != null) {
                objects.put(before.id(), before);
            }
        });
    }

    /** Once the object's end is committed. */
    void forget(WorldObject object) {
        objects.remove(object.id(), object);
        if (object instanceof PlayerState player) {
            localPlayers.remove(player);
            playersByAccount.computeIfPresent(player.account(), (_, known) -> {
                known.remove(player);
                return known.isEmpty() ? null : known;
            });
        } else if (object instanceof AreaHandle area) {
            areas.remove(area);
        }
    }
}
