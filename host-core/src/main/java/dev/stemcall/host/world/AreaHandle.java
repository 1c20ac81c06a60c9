package dev.stemcall.host.world;

import dev.stemcall.host.api.AddOptions;
import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Entity;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.api.Point;
import dev.stemcall.host.api.SeenArea;
import dev.stemcall.host.sync.Scene;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An area's name, and where its home is. Its {@link AreaContents} are at the home, and the copy that clients are served from is
 * its {@link Scene}. Any node may have a handle.
 */
public final class AreaHandle extends WorldObject implements Area {
    enum State {
        /** Not opened yet, or closed. Using it opens it. */
        CLOSED,
        /** Its home is being found, or is changing. */
        LOCATING,
        CREATING,
        OPEN,
        /** {@code areaClosed} is running. */
        CLOSING,
        /** Its members are going ahead to the node that will take it over. */
        SUSPENDED,
        /** It didn't open, and what waited for it is being told. */
        FAILED,
        DESTROYED
    }

    private static final Pattern MATCH_NAME = Pattern.compile("match-[0-9a-f]{32}");

    private final String name;
    final ArrayDeque<Runnable> waiting = new ArrayDeque<>(0);
    State state = State.CLOSED;
    long home;

    @Nullable
    AreaContents contents;

    @Nullable
    Scene scene;

    /** Why it didn't open. */
    @Nullable
    Failure failure;

    /** Set for {@code areaClosed} after a {@code destroy}. */
    boolean readOnly;

    /** Every node knows these two, as its home last announced them. */
    private Map<String, String> labels = Map.of();

    private boolean locked;

    private List<Long> nodes = List.of();
    private boolean nodesConfirmed;
    private final List<Long> expectedNodes = new ArrayList<>(0);

    /** Another node is opening it. */
    boolean expected;

    AreaHandle(Operations world, long id, String kind, String name) {
        super(world, id, kind);
        this.name = name;
    }

    /** The same on every node. The top bit keeps it apart from players' and entities' ids, which are counted up. */
    public static long idOf(String kind, String name) {
        try {
            byte[] digest =
                    MessageDigest.getInstance("SHA-256").digest((kind + ":" + name).getBytes(StandardCharsets.UTF_8));
            return ByteBuffer.wrap(digest).getLong() >>> 12 | 1L << 52;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A name that no area has had. */
    public static String newMatchName(RandomGenerator random) {
        return "match-" + HexFormat.of().toHexDigits(random.nextLong())
                + HexFormat.of().toHexDigits(random.nextLong());
    }

    /** Whether matchmaking made it. Its name says so, on every node. */
    public boolean isMatch() {
        return MATCH_NAME.matcher(name).matches();
    }

    public boolean isLocating() {
        return state == State.LOCATING;
    }

    boolean isWaiting() {
        return state == State.LOCATING || state == State.CREATING || state == State.CLOSING || state == State.SUSPENDED;
    }

    /** The nodes that have members in it. Empty on a node that is alone. */
    public List<Long> nodes() {
        return nodes;
    }

    /** Nodes that a member is moving to, which its home may not have announced yet. To be changed by the caller. */
    public List<Long> expectedNodes() {
        return expectedNodes;
    }

    public boolean isSuspended() {
        return state == State.SUSPENDED;
    }

    /** The members that have arrived. Empty except at its home. */
    public List<PlayerState> listedPlayers() {
        return contents == null ? List.of() : contents.members.toList();
    }

    /** Those, and the players who are on their way to it. */
    public List<PlayerState> seatedPlayers() {
        return contents == null ? List.of() : contents.seats.toList();
    }

    /** How many seats are taken; 0 except at its home. */
    public int seats() {
        return contents == null ? 0 : contents.seats.size();
    }

    /** Sets the labels and the lock on this node alone. */
    public void follow(Map<String, String> checkedLabels, boolean isLocked) {
        labels = checkedLabels;
        locked = isLocked;
    }

    public void setNodes(List<Long> withMembers) {
        nodes = withMembers;
        nodesConfirmed = false;
    }

    /** At its home: whether all of {@link #nodes} are known to have heard of each other. */
    public boolean areNodesConfirmed() {
        return nodesConfirmed;
    }

    /** Takes what {@link #nodes} gave before they were asked. */
    @SuppressWarnings("ReferenceEquality") // An equal list may have been announced anew since.
    public void confirmNodes(List<Long> asked) {
        nodesConfirmed |= asked == nodes;
    }

    @Override
    public Scene replica() {
        if (scene == null) {
            scene = new Scene(id(), name, properties());
        }
        return scene;
    }

    @Override
    public long home() {
        return state == State.CLOSED ? 0 : home;
    }

    @Override
    public boolean exists() {
        return state == State.OPEN || isWaiting();
    }

    @Override
    public boolean isReady() {
        return !isWaiting() && waiting.isEmpty() && state != State.CLOSED;
    }

    /** A closed area is opened first. */
    @Override
    public void whenReady(Runnable task) {
        world.open(this);
        whenSettled(() -> {
            if (state == State.CLOSED || isWaiting()) {
                whenReady(task);
            } else {
                task.run();
            }
        });
    }

    /** Runs a task once the area is open or gone. */
    public void whenSettled(Runnable task) {
        if (isWaiting() || !waiting.isEmpty()) {
            waiting.add(world.journal().carryingHold(task));
        } else {
            task.run();
        }
    }

    /** What an operation on an area that doesn't exist fails with. */
    public Failure whyGone() {
        return (state == State.FAILED || isMatch()) && failure != null
                ? failure
                : new Failure(Code.NOT_FOUND, this + " has been destroyed");
    }

    @Override
    public Recipients viewers() {
        return Recipients.around(this);
    }

    @Override
    void requireUsable(String what) {
        if (state == State.CLOSED) {
            world.requireScriptThread();
            world.open(this);
        }
        requireHome(what);
    }

    @Override
    public String name() {
        return name;
    }

    private @Nullable AreaContents contentsFor(String what) {
        if (state != State.CLOSED) {
            requireHome(what);
        }
        return contents;
    }

    @Override
    public boolean locked() {
        return locked;
    }

    @Override
    public void setLocked(boolean value) {
        requireUsable("assigning locked");
        world.relabel(this, labels, value);
    }

    @Override
    public Map<String, String> labels() {
        return labels;
    }

    @Override
    public void setLabels(Map<String, String> value) {
        requireUsable("assigning labels");
        world.relabel(this, Labels.checked(value), locked);
    }

    @Override
    public List<Player> players() {
        AreaContents here = contentsFor("listing players");
        return here == null ? List.of() : here.members.toListOf();
    }

    @Override
    public List<Entity> entities() {
        AreaContents here = contentsFor("listing entities");
        return here == null ? List.of() : here.entities.toListOf();
    }

    /** 0 unless this node is its home. */
    public int memberCount() {
        return contents == null ? 0 : contents.members.size();
    }

    /** 0 unless this node is its home. */
    public int entityCount() {
        return contents == null ? 0 : contents.entities.size();
    }

    @Override
    public List<GameObject> near(Point point, double radius) {
        AreaContents here = contentsFor("near");
        if (!(radius >= 0) || !Double.isFinite(point.x() + point.y() + point.z())) {
            throw new IllegalArgumentException("near needs a finite point and a radius of 0 or more, not " + radius);
        }
        return here == null ? List.of() : List.copyOf(here.near(point, radius));
    }

    @Override
    public List<GameObject> near(Point point, double radius, String kind) {
        world.requireLocated(kind);
        return near(point, radius).stream()
                .filter(object -> object.kind().equals(kind))
                .toList();
    }

    @Override
    public CompletableFuture<@Nullable Void> add(List<Player> players) {
        world.requireScriptThread();
        return world.add(this, players.stream().map(this::checked).distinct().toList(), false);
    }

    @Override
    public CompletableFuture<@Nullable Void> add(Player player, AddOptions options) {
        return world.add(this, List.of(checked(player)), options.watch());
    }

    @Override
    public SeenArea asSeenBy(Player player) {
        requireUsable("asSeenBy");
        return world.asSeenBy(this, checked(player));
    }

    /** Whether a player or an entity is in it, as the running step sees it. Only at its home. */
    public boolean contains(WorldObject object) {
        return contents != null
                && (object instanceof EntityState entity
                        ? contents.entities.contains(entity)
                        : object instanceof PlayerState player && contents.members.contains(player));
    }

    @Override
    public CompletableFuture<@Nullable Void> remove(Player player) {
        return world.remove(this, checked(player));
    }

    @Override
    public Entity spawn(String kind, Map<String, ?> values, @Nullable Player owner) {
        requireUsable("spawn");
        return world.spawn(this, kind, values, owner == null ? null : checked(owner));
    }

    @Override
    public void destroy() {
        if (state != State.CLOSED) {
            requireHome("destroy");
        }
        world.destroy(this);
    }

    @Override
    public void erase() {
        requireUsable("erase");
        world.erase(this);
    }

    @Override
    public String toString() {
        return kind() + " \"" + name + "\"";
    }
}
