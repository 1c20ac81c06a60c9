package dev.stemcall.host.world;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.execution.ScriptThread;
import dev.stemcall.host.payload.Payloads;
import dev.stemcall.host.session.Session;
import dev.stemcall.wire.Text;
import io.netty.util.collection.LongObjectHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The objects of one node. Belongs to the node's thread, except that loading scripts may name areas. */
public final class World {
    private static final int MAX_AREA_NAME_CHARS = 256;

    private final ScriptThread thread;
    private final Payloads payloads;
    private final Sends sends;
    private final WorldEvents events;
    private final StateReplicator sight;
    private final LongObjectHashMap<WorldObject> objects = new LongObjectHashMap<>();
    private final Set<PlayerState> players = new LinkedHashSet<>();
    /** Every node's, oldest first. An account has several only while the news of a replacement is on its way. */
    private final Map<String, List<PlayerState>> playersByAccount = new HashMap<>();

    private final Set<AreaState> knownAreas = new LinkedHashSet<>();
    private final Map<Long, AreaState> namedAreas = new ConcurrentHashMap<>();
    private Map<String, Layout> layouts = Map.of();
    private Peers peers = Peers.alone();
    private long lastVisit;

    /** {@code requestFlush} must lead to {@link StateReplicator#flushChanges} by the end of the turn. */
    public World(
            ScriptThread thread,
            Payloads payloads,
            Function<World, Sends> sends,
            WorldEvents events,
            Runnable requestFlush) {
        this.thread = thread;
        this.payloads = payloads;
        this.events = events;
        this.sight = new StateReplicator(this, payloads, requestFlush);
        this.sends = sends.apply(this);
    }

    public StateReplicator sight() {
        return sight;
    }

    public PlayerState admit(String account, List<String> roles, Session session) {
        PlayerState player = new PlayerState(this, peers.nextId(), peers.self(), account, roles, session, false);
        register(player);
        peers.updated(player);
        return player;
    }

    /** A handle for another node's player. */
    public PlayerState remotePlayer(long id, long home, String account, List<String> roles, boolean gone) {
        PlayerState player = new PlayerState(this, id, home, account, roles, null, gone);
        if (!gone) {
            register(player);
        }
        return player;
    }

    /** Makes this world one of several nodes', before it has any objects. */
    public void join(Peers others) {
        peers = others;
    }

    public @Nullable WorldObject find(long id) {
        return objects.get(id);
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

    /** This node's, in order of arrival. Not a copy. */
    public Collection<PlayerState> players() {
        return players;
    }

    /** Those at home here, in order of making. */
    public List<AreaState> areas() {
        return knownAreas.stream().filter(AreaState::isLocal).toList();
    }

    /** Wherever their homes are. */
    public int knownAreaCount() {
        return knownAreas.size();
    }

    public List<WorldObject> objects() {
        return List.copyOf(objects.values());
    }

    /** The one handle of an area, which does nothing until it is {@linkplain AreaState#open opened}. Any thread. */
    public AreaState nameArea(String kind, String name) {
        String text = Text.sendable(name);
        if (text.length() > MAX_AREA_NAME_CHARS) {
            throw new IllegalArgumentException(
                    "an area's name of " + text.length() + " characters is over " + MAX_AREA_NAME_CHARS);
        }
        AreaState area =
                namedAreas.computeIfAbsent(AreaState.idOf(kind, text), id -> new AreaState(this, id, kind, text));
        if (!area.kind().equals(kind) || !area.name().equals(text)) {
            throw new IllegalArgumentException("this name has the same id as " + area + "; choose another");
        }
        return area;
    }

    public @Nullable AreaState findArea(String kind, String name) {
        String text = Text.wellFormed(name);
        return find(AreaState.idOf(kind, text)) instanceof AreaState area
                        && area.name().equals(text)
                ? area
                : null;
    }

    /** Lets go of one backend's wrappers. Off the node's thread, that can only be a failed load, which saw areas alone. */
    public void dropWrappers(Object key) {
        namedAreas.values().forEach(area -> area.wrappers().remove(key));
        if (thread.loop().inEventLoop()) {
            objects.values().forEach(object -> object.wrappers().remove(key));
        }
    }

    /** What {@link #adopt} would lose. */
    public List<Problem> losses(Contract next) {
        return Migration.losses(localObjects(), Layout.allOf(next));
    }

    /** Takes on new declarations. Objects and values that they can't hold are dropped. */
    public void adopt(Contract next) {
        Map<String, Layout> nextLayouts = Layout.allOf(next);
        Migration.destroyMisfits(localObjects(), nextLayouts);
        sight.flushChanges();
        layouts = nextLayouts;
        objects.values().forEach(object -> object.properties().migrate(layoutOrBlank(object.kind(), object.family())));
    }

    private List<WorldObject> localObjects() {
        return objects.values().stream().filter(WorldObject::isLocal).toList();
    }

    public boolean declares(String kind, Family family) {
        Layout layout = layouts.get(kind);
        return layout != null && layout.kind().family() == family;
    }

    Layout layoutOrBlank(String kind, Family family) {
        return declares(kind, family) ? layout(kind, family) : Layout.blank(kind, family);
    }

    /** The declared kind, or an error that says how to declare it. */
    public static Kind requireKind(@Nullable Kind declared, String name, Family family) {
        if (declared == null || declared.family() != family) {
            String tag = family == Family.AREA ? "Area" : "Entity";
            throw new IllegalArgumentException(name + " is not a kind of " + tag.toLowerCase(Locale.ROOT)
                    + "; declare it with ///@ " + tag + " " + name);
        }
        return declared;
    }

    public void requireKind(String name, Family family) {
        layout(name, family);
    }

    Layout layout(String kind, Family family) {
        Layout layout = layouts.get(kind);
        requireKind(layout == null ? null : layout.kind(), kind, family);
        return Objects.requireNonNull(layout);
    }

    /** Checks what a script passed as a handle. */
    public WorldObject own(GameObject object) {
        thread.requireCurrent();
        if (object instanceof WorldObject ours && equals(ours.world)) {
            return ours;
        }
        throw new IllegalArgumentException("expected a player, an area or an entity of this node, got " + object);
    }

    PlayerState own(Player player) {
        return (PlayerState) own((GameObject) player);
    }

    void register(WorldObject object) {
        object.properties();
        objects.put(object.id(), object);
        if (object instanceof PlayerState player) {
            playersByAccount
                    .computeIfAbsent(player.account(), _ -> new ArrayList<>(1))
                    .add(player);
            if (player.isLocal()) {
                players.add(player);
            }
        } else if (object instanceof AreaState area) {
            knownAreas.add(area);
        }
    }

    void forget(WorldObject object) {
        if (object.equals(objects.get(object.id()))) {
            objects.remove(object.id());
        }
        if (object instanceof PlayerState player) {
            players.remove(player);
            playersByAccount.computeIfPresent(player.account(), (_, known) -> {
                known.remove(player);
                return known.isEmpty() ? null : known;
            });
        } else if (object instanceof AreaState area) {
            knownAreas.remove(area);
            namedAreas.remove(area.id());
        }
        events.stopped(object);
    }

    Peers peers() {
        return peers;
    }

    long nextVisit() {
        return ++lastVisit;
    }

    ScriptThread thread() {
        return thread;
    }

    Payloads payloads() {
        return payloads;
    }

    public Sends sends() {
        return sends;
    }

    WorldEvents events() {
        return events;
    }
}
