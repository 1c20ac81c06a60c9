package dev.stemcall.host.world;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.api.SeenArea;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.state.Layout;
import dev.stemcall.host.state.Properties;
import dev.stemcall.host.state.Slot;
import dev.stemcall.host.state.Values;
import dev.stemcall.host.sync.Replicator;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.host.transaction.ValueChange;
import dev.stemcall.wire.RecordType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Puts the parts of one node's world together, and leads each handle's operations to the part that has the rules. */
public final class World implements Operations {
    private final Directory directory;
    private final Kinds kinds = new Kinds();
    private final AreaNames names = new AreaNames(this);
    private final Entities entities;
    private final Memberships memberships;
    private final IdleAreas idle;
    private final Areas areas;
    private final Players players;
    private final Publisher out;
    private final ScriptThread thread;
    private final Journal journal;
    private final CallSender sends;
    private final Values checker;
    private final BiFunction<AreaHandle, PlayerState, SeenArea> pastViews;
    private long self = 1;
    private @Nullable BiFunction<String, String, CompletableFuture<@Nullable Void>> linker;

    /** {@code heapIsShort} says when to refuse new entities. */
    public World(
            Directory directory,
            ScriptThread thread,
            Payloads payloads,
            Replicator replicator,
            CallSender sends,
            WorldEvents events,
            Saver saver,
            BooleanSupplier heapIsShort,
            BiFunction<AreaHandle, PlayerState, SeenArea> pastViews) {
        this.pastViews = pastViews;
        this.directory = directory;
        this.thread = thread;
        this.journal = thread.journal();
        this.sends = sends;
        this.checker = new Values(payloads);
        this.out = new Publisher(journal, replicator, events, saver);
        this.entities = new Entities(this, directory, kinds, out, thread.realTime(), heapIsShort);
        this.idle = new IdleAreas(thread.gameTime(), area -> areas().close(area));
        this.memberships = new Memberships(out, area -> areas().changed(area));
        this.areas = new Areas(directory, names, entities, memberships, idle, out, thread);
        this.players = new Players(this, directory, memberships, entities, out, thread::defer);
    }

    public Directory directory() {
        return directory;
    }

    public Replicator replicator() {
        return out.replicator;
    }

    public Kinds kinds() {
        return kinds;
    }

    public Areas areas() {
        return areas;
    }

    public Entities entities() {
        return entities;
    }

    public Memberships memberships() {
        return memberships;
    }

    public Players players() {
        return players;
    }

    /** Checks what a script passed as a player. */
    public PlayerState checked(Player player) {
        return WorldObject.checked(sends, PlayerState.class, player);
    }

    /** Makes this world one of several nodes', before it has any objects. */
    public void join(long node, Peers others) {
        self = node;
        out.peers = others;
    }

    /** Lets go of one backend's wrappers. Off the node's thread, that can only be a failed load, which saw areas alone. */
    public void dropWrappers(Object key) {
        names.all().forEach(area -> area.wrappers().remove(key));
        if (thread.loop().inEventLoop()) {
            directory.objects().forEach(object -> object.wrappers().remove(key));
        }
    }

    /** What {@link #adopt} would lose. {@code rehearsal} takes out of an object's leftovers what the new scripts would deal with. */
    public List<Problem> losses(Contract next, BiConsumer<WorldObject, Map<String, @Nullable Object>> rehearsal) {
        return Migration.losses(localObjects(), Kinds.layoutsOf(next), checker, journal, rehearsal);
    }

    /** Takes on new declarations. Values are converted, and objects that don't fit are unloaded. Gives each local object's leftovers. */
    public List<UnmigratedValues> adopt(Contract next) {
        Map<String, Layout> layouts = Kinds.layoutsOf(next);
        for (WorldObject object : localObjects()) {
            if (object instanceof AreaHandle area && !Migration.fits(area, layouts)) {
                areas.destroy(area);
            } else if (object instanceof EntityState entity && !Migration.fits(entity, layouts)) {
                entities.unload(entity);
            }
        }
        List<UnmigratedValues> leftovers = new ArrayList<>();
        List<WorldObject> objects = directory.objects();
        objects.forEach(WorldObject::properties);
        boolean flat = next.properties().stream()
                .noneMatch(property -> property.location() && property.type().equals(RecordType.VECTOR3));
        out.replicator.reload(flat, () -> {
            kinds.replace(layouts);
            for (WorldObject object : objects) {
                Layout layout = kinds.orBlank(object.kind(), object.family());
                Migration migration = Migration.of(object, layout, checker);
                if (object.isLocal()) {
                    leftovers.add(new UnmigratedValues(object, migration.oldValues(object.properties(), layout)));
                }
                object.properties().migrate(layout, migration.replaced());
            }
        });
        for (AreaHandle area : directory.areas()) {
            Objects.requireNonNull(area.contents).dropIndex();
            idle.update(area);
        }
        return leftovers;
    }

    private List<WorldObject> localObjects() {
        return directory.objects().stream().filter(WorldObject::isLocal).toList();
    }

    @Override
    public long self() {
        return self;
    }

    @Override
    public Journal journal() {
        return journal;
    }

    @Override
    public CallSender sends() {
        return sends;
    }

    @Override
    public void requireScriptThread() {
        thread.requireCurrent();
    }

    @Override
    public Properties newProperties(WorldObject object) {
        return new Properties(object, kinds.orBlank(object.kind(), object.family()), checker, journal);
    }

    @Override
    public void requireLocated(String kind) {
        requireScriptThread();
        kinds.requireLocated(kind);
    }

    @Override
    public void changing(WorldObject object, Slot slot) {
        thread.requireCurrent();
        if (object instanceof AreaHandle area && area.readOnly) {
            throw new IllegalStateException(area + " has been destroyed, so areaClosed can only read it");
        }
        if (slot.saved) {
            out.saver.changing(object, slot);
        }
        if (slot.property.location()) {
            touch(object);
        }
    }

    private static void touch(WorldObject object) {
        if (object instanceof EntityState entity && entity.area.contents != null) {
            entity.area.contents.touch(entity);
        } else if (object instanceof PlayerState player) {
            for (AreaHandle area : player.memberOf()) {
                if (area.contents != null) {
                    area.contents.touch(player);
                }
            }
        }
    }

    @Override
    public void readingSaved(WorldObject object) {
        out.saver.reading(object);
    }

    @Override
    public void changed(WorldObject object, Slot slot) {
        if (slot.saved) {
            out.saver.changed(object, slot);
        }
        if (slot.replicated) {
            boolean atHome = object.isLocal();
            out.replicator.changed(object.replica(), atHome);
            if (!atHome && slot.property.location()) {
                touch(object);
            }
        }
    }

    @Override
    public void open(AreaHandle area) {
        areas.open(area);
    }

    @Override
    public CompletableFuture<@Nullable Void> add(AreaHandle area, List<PlayerState> entering, boolean spectators) {
        return memberships.add(area, entering, spectators);
    }

    @Override
    public CompletableFuture<@Nullable Void> remove(AreaHandle area, PlayerState player) {
        return memberships.remove(area, player, false);
    }

    @Override
    public EntityState spawn(AreaHandle area, String kind, Map<String, ?> properties, @Nullable PlayerState owner) {
        return entities.spawn(area, kind, properties, owner);
    }

    @Override
    public void destroy(AreaHandle area) {
        areas.destroy(area);
    }

    @Override
    public void erase(AreaHandle area) {
        areas.erase(area);
    }

    @Override
    public void setOwner(EntityState entity, @Nullable PlayerState owner) {
        entities.setOwner(entity, owner);
    }

    @Override
    public void setVisibleTo(EntityState entity, @Nullable List<PlayerState> viewers) {
        entities.setVisibleTo(entity, viewers);
    }

    @Override
    public CompletableFuture<@Nullable Void> moveTo(EntityState entity, AreaHandle area) {
        return entities.moveTo(entity, area);
    }

    @Override
    public void destroy(EntityState entity) {
        entities.destroy(entity);
    }

    @Override
    public void kick(PlayerState player, String reason) {
        players.kick(player, reason);
    }

    /** Sets what {@code player.link} does with an account and a token. */
    public void linkWith(BiFunction<String, String, CompletableFuture<@Nullable Void>> links) {
        linker = links;
    }

    @Override
    public CompletableFuture<@Nullable Void> link(String account, String token) {
        return Objects.requireNonNull(linker).apply(account, token);
    }

    @Override
    public void relabel(AreaHandle area, Map<String, String> labels, boolean locked) {
        areas.relabel(area, labels, locked);
    }

    @Override
    public SeenArea asSeenBy(AreaHandle area, PlayerState player) {
        return pastViews.apply(area, player);
    }

    @Override
    public void teleport(WorldObject object, Map<String, ?> values) {
        Properties properties = object.properties();
        Map<Slot, @Nullable Object> checked = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            Slot slot = properties.layout().require(name);
            checked.put(slot, checker.check(slot, value));
        });
        // As a change of a value, it takes effect ahead of any send that would publish the new values.
        journal.record(new ValueChange() {
            @Override
            public void swap() {}

            @Override
            public void commit() {
                out.replicator.teleported(object.replica());
                out.replicator.changed(object.replica(), true);
            }
        });
        checked.forEach(properties::set);
    }
}
