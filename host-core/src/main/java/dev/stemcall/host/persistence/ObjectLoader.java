package dev.stemcall.host.persistence;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Persist;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.loading.Bindings;
import dev.stemcall.host.storage.SavedState;
import dev.stemcall.host.storage.StorageLimits;
import dev.stemcall.host.storage.StoredValues;
import dev.stemcall.host.storage.Write;
import dev.stemcall.host.world.AreaHandle;
import dev.stemcall.host.world.EntityState;
import dev.stemcall.host.world.PlayerState;
import dev.stemcall.host.world.World;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Loads players and areas. An object is saved from the moment that all of it has loaded, and never if any of it fails.
 * Belongs to the node's thread, and works between steps.
 */
public final class ObjectLoader {
    private static final Logger LOG = LoggerFactory.getLogger(ObjectLoader.class);

    private final World world;
    private final SaveTracker saves;
    private final CommitQueue queue;
    private final ScriptThread thread;
    private @Nullable ObjectRestorer restorer;
    private Set<String> savedKinds = Set.of();
    private boolean savesEntities;
    private boolean savesAllAreas;

    public ObjectLoader(World world, SaveTracker saves, ScriptThread thread) {
        this.world = world;
        this.saves = saves;
        this.queue = saves.queue;
        this.thread = thread;
    }

    /** Works out what these scripts need loaded. A hook that takes {@code isNew} needs it too. */
    public void adopt(Contract contract, Bindings bindings) {
        restorer = new ObjectRestorer(world, saves, thread, new MigrateHook(thread, bindings));
        savedKinds = contract.properties().stream()
                .filter(property -> property.persist() != Persist.NONE)
                .map(property -> property.kind())
                .collect(Collectors.toCollection(HashSet::new));
        if (takesIsNew(bindings, Hook.CONNECT)) {
            savedKinds.add(Kind.PLAYER);
        }
        savesEntities = contract.kinds().stream().anyMatch(Kind::persist);
        savesAllAreas = takesIsNew(bindings, Hook.AREA_CREATED);
    }

    private static boolean takesIsNew(Bindings bindings, Hook hook) {
        return bindings.of(hook).stream()
                .anyMatch(binding -> binding.signature().parameters().size() > 1 && binding.namesParameters());
    }

    ObjectRestorer restorer() {
        return Objects.requireNonNull(restorer);
    }

    boolean savesEntities() {
        return savesEntities;
    }

    public boolean savesPlayers() {
        return savedKinds.contains(Kind.PLAYER);
    }

    /** Any area may hold saved entities. One that matchmaking made never comes back, so nothing of it is saved. */
    public boolean saves(AreaHandle area) {
        return (savesEntities || remembers(area)) && !area.isMatch();
    }

    private boolean remembers(AreaHandle area) {
        return savesAllAreas || savedKinds.contains(area.kind());
    }

    /** The area's saved properties throw from now until it has loaded. Part of the step that opens it. */
    public void expect(AreaHandle area) {
        saves.loading.add(area);
        thread.journal().onRollback(() -> saves.loading.remove(area));
    }

    /** Reads an owner's rows, as they are after everything that this node has saved. */
    public void read(String owner, Consumer<List<SavedState.Row>> loaded, Consumer<Failure> failed) {
        queue.whenCommitted(() -> {
            CompletableFuture<List<SavedState.Row>> rows;
            try {
                rows = queue.database().load(StorageLimits.name("the name of a saved object", owner));
            } catch (IllegalArgumentException unusable) {
                failed.accept(new Failure(Code.REFUSED, String.valueOf(unusable.getMessage())));
                return;
            }
            CompletableFuture<?> ids = savesEntities ? saves.ids.prepare() : rows;
            var _ = thread.trackWork(rows.thenCombine(ids, (found, _) -> found))
                    .whenComplete((found, thrown) -> thread.submit(() -> {
                        if (thrown == null) {
                            loaded.accept(found);
                            return;
                        }
                        String why = Objects.requireNonNullElse(thrown.getCause(), thrown)
                                .getMessage();
                        thread.errors().log().log(LOG, Level.ERROR, "A load failed", () -> "A load failed: " + why);
                        failed.accept(new Failure(Code.UNAVAILABLE, "the database can't be read; try again later"));
                    }));
        });
    }

    /** Whether the hooks have once succeeded for the owner of these rows. */
    public static boolean wasCreated(List<SavedState.Row> rows) {
        return rows.stream().anyMatch(row -> row.entity() == 0 && row.property().equals(RowFormat.CREATED));
    }

    public static boolean isNew(WorldObject object) {
        SavedObject saved = SavedObject.of(object);
        return saved == null || !saved.otherRows.containsKey(RowFormat.CREATED);
    }

    /** Part of the step in which the last {@code connect} or {@code areaCreated} succeeds. */
    public void markCreated(WorldObject object) {
        SavedObject saved = SavedObject.of(object);
        if (saved != null
                && isNew(object)
                && (!(object instanceof AreaHandle area)
                        || remembers(area)
                        || ObjectRestorer.savedEntities(area).findAny().isPresent())) {
            long ticket = queue.open();
            thread.journal().onCommit(() -> {
                if (saved.equals(SavedObject.of(object))) {
                    thread.journal().holdOutput(ticket);
                    saved.setRow(RowFormat.CREATED, true);
                    saves.unsaved.saveNow(saved);
                }
            });
        }
    }

    /** Gives null, or a failure that has been logged and is fit for a client. */
    public @Nullable Failure load(PlayerState player, List<SavedState.Row> rows) {
        return restorer()
                .attempt(
                        player,
                        () -> restorer()
                                .attach(
                                        player,
                                        RowFormat.ofPlayer(player.account()),
                                        0,
                                        restorer()
                                                .restore(
                                                        player,
                                                        Objects.requireNonNull(RowFormat.byEntity(rows)
                                                                .get(0L)))));
    }

    /** Loads an area with its entities. {@code done} gets null, or the failure. */
    public void load(AreaHandle area, Consumer<@Nullable Failure> done) {
        Consumer<@Nullable Failure> finish = failure -> {
            saves.loading.remove(area);
            done.accept(failure);
        };
        read(
                RowFormat.ofArea(area),
                rows -> {
                    saves.loading.remove(area);
                    done.accept(
                            area.exists() && area.isLocal()
                                    ? restorer().attempt(area, () -> restorer().restoreArea(area, rows))
                                    : null);
                },
                finish);
    }

    /** What another node needs to go on saving the object, once this node's commits are on disk. Empty if it isn't saved. */
    public byte[] export(WorldObject object) {
        SavedObject saved = SavedObject.of(object);
        if (saved == null) {
            return new byte[0];
        }
        saves.unsaved.encode(saved);
        Map<String, byte[]> rows = saved.allRows();
        rows.put(RowFormat.SAVED_ID, StoredValues.encodeChecked(saved.entity));
        return RowFormat.pack(rows);
    }

    /** Takes over an object from another node, whose scripts may declare it differently. Gives null, or the failure. */
    public @Nullable Failure adopt(WorldObject object, byte[] exported) {
        String owner = switch (object) {
            case PlayerState player -> RowFormat.ofPlayer(player.account());
            case AreaHandle area -> RowFormat.ofArea(area);
            case EntityState entity -> RowFormat.ofArea(entity.area());
        };
        if (savesEntities) {
            var _ = saves.ids.prepare();
        }
        if (object instanceof EntityState entity
                && (exported.length == 0 || entity.area().isMatch())) {
            if (entity.declaration().persist()) {
                saves.placed(entity);
            }
        } else if (exported.length > 0) {
            Map<String, byte[]> rows = RowFormat.unpack(exported);
            long id = (Long) Objects.requireNonNull(StoredValues.decode(rows.remove(RowFormat.SAVED_ID)));
            return restorer()
                    .attempt(
                            object,
                            () -> restorer()
                                    .attach(object, owner, id, restorer().restore(object, rows)));
        } else {
            var _ = loadLate(object);
        }
        return null;
    }

    /** Another node has agreed to take the entity. Its rows move with this node's next commit. */
    public void moveAway(EntityState entity, AreaHandle to) {
        SavedObject saved = SavedObject.of(entity);
        if (saved != null) {
            saves.unloaded(entity);
            queue.append(
                    to.isMatch()
                            ? new Write.DeleteEntity(saved.owner, saved.entity)
                            : new Write.MoveEntity(saved.owner, saved.entity, RowFormat.ofArea(to)));
        }
    }

    /** Loads an entity whose rows may have been moved to an open area after that was loaded. {@code done} hears if that is settled. */
    public void loadEntity(AreaHandle area, long id, BooleanSupplier isExpected, Consumer<Boolean> done) {
        SavedObject loaded = SavedObject.of(area);
        BooleanSupplier accountedFor = () -> isExpected.getAsBoolean()
                || world.directory()
                        .find(id, EntityState.class)
                        .map(SavedObject::of)
                        .isPresent();
        if (loaded == null || accountedFor.getAsBoolean()) {
            done.accept(true);
            return;
        }
        read(
                loaded.owner,
                rows -> {
                    boolean unchanged = loaded.equals(SavedObject.of(area)) && area.isLocal() && area.isReady();
                    Map<String, byte[]> own = RowFormat.byEntity(rows).get(id);
                    if (unchanged && own != null && !accountedFor.getAsBoolean()) {
                        restorer().attempt(area, () -> restorer().restoreEntity(area, id, own));
                    }
                    done.accept(unchanged);
                },
                _ -> done.accept(false));
    }

    /**
     * For an object that is in use already. What the database has wins over its live values. If the load fails, the object can't
     * stay, since nothing of it would be saved.
     */
    CompletableFuture<?> loadLate(WorldObject object) {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        if (object instanceof AreaHandle area && saves(area) && !saves.loading.contains(area)) {
            load(area, failure -> {
                markCreated(area);
                done.complete(closeIfFailed(area, failure));
            });
        } else if (object instanceof PlayerState player && savesPlayers()) {
            Consumer<@Nullable Failure> finish = failure -> {
                if (failure != null) {
                    player.kick(failure.reason());
                }
                markCreated(player);
                done.complete(true);
            };
            read(
                    RowFormat.ofPlayer(player.account()),
                    rows -> finish.accept(
                            player.isLocal() && player.exists() && player.saved() == null ? load(player, rows) : null),
                    finish);
        } else {
            done.complete(true);
        }
        return done;
    }

    boolean closeIfFailed(AreaHandle area, @Nullable Failure failure) {
        boolean closes = failure != null && area.exists() && area.isLocal();
        if (closes) {
            world.areas().fail(area, Objects.requireNonNull(failure));
        }
        return closes;
    }
}
