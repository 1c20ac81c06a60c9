package dev.stemcall.host.persistence;

import dev.stemcall.host.world.Directory;
import dev.stemcall.host.world.Entities;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.PlayerState;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A saved entity's owner and {@code visibleTo} are accounts. This gives them back to each player who logs in to one of those.
 * Belongs to the node's thread.
 */
final class SavedOwners {
    private final Directory directory;
    private final Entities entities;
    private final Map<String, Set<EntityState>> byAccount = new HashMap<>();

    SavedOwners(Directory directory, Entities entities) {
        this.directory = directory;
        this.entities = entities;
    }

    private static List<String> visibleTo(SavedObject saved) {
        return saved.row(RowFormat.VISIBLE_TO) instanceof List<?> accounts
                ? accounts.stream().map(String::valueOf).toList()
                : List.of();
    }

    private static Stream<String> accountsOf(SavedObject saved) {
        return Stream.concat(
                Stream.ofNullable(saved.row(RowFormat.OWNER)).map(String::valueOf), visibleTo(saved).stream());
    }

    void add(EntityState entity, SavedObject saved) {
        accountsOf(saved)
                .forEach(account -> byAccount
                        .computeIfAbsent(account, _ -> new LinkedHashSet<>())
                        .add(entity));
    }

    void remove(EntityState entity, SavedObject saved) {
        accountsOf(saved)
                .forEach(account -> byAccount.computeIfPresent(account, (_, all) -> {
                    all.remove(entity);
                    return all.isEmpty() ? null : all;
                }));
    }

    void loggedIn(PlayerState player) {
        for (EntityState entity : List.copyOf(byAccount.getOrDefault(player.account(), Set.of()))) {
            SavedObject saved = SavedObject.of(entity);
            if (saved != null && entity.isLocal()) {
                restoreVisibleTo(entity, saved);
                entities.changeOwner(entity, owner(saved));
            }
        }
    }

    @Nullable
    PlayerState owner(SavedObject saved) {
        return saved.row(RowFormat.OWNER) instanceof String account ? directory.findPlayer(account) : null;
    }

    void restoreVisibleTo(EntityState entity, SavedObject saved) {
        if (saved.otherRows.containsKey(RowFormat.VISIBLE_TO)) {
            entities.restoreVisibleTo(
                    entity,
                    visibleTo(saved).stream()
                            .map(directory::findPlayer)
                            .filter(Objects::nonNull)
                            .map(PlayerState::id)
                            .toList());
        }
    }
}
