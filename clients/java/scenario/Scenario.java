package stemcall.game;

import dev.stemcall.client.InputControl;
import dev.stemcall.client.Refusal;
import dev.stemcall.client.RequestTimeout;
import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Plays clients/scenario/README.md with the generated client. Its arguments are two URLs and wire-vectors.json. */
public final class Scenario {
    private final String roomName = UUID.randomUUID().toString();
    private final Ear heardByA = new Ear();
    private final Ear heardByB = new Ear();
    private final GameClient a;
    private final GameClient b;

    private Scenario(String urlOfA, String urlOfB) {
        a = GameClient.connect(urlOfA, heardByA);
        b = GameClient.connect(urlOfB, heardByB);
    }

    public static void main(String[] arguments) throws Exception {
        Scenario scenario = new Scenario(arguments[0], arguments[1]);
        scenario.calls();
        scenario.values();
        scenario.relays();
        Room room = scenario.world();
        scenario.names(room);
        System.out.println(Vectors.echo(scenario.a, arguments[2]) + " vectors");
        scenario.realtime(room);
        scenario.resume(room);
        scenario.leave();
        System.out.println("scenario passed");
    }

    private void calls() throws InterruptedException {
        heardByA.next("ready", a.player());
        heardByB.next("ready", b.player());
        same(a.player().id() == b.player().id(), false);
        same(a.serverCall().add(2, 3), 5);
        same(a.serverCall().addAsync(2, 3).join(), 5);
        a.serverCall().nothing();
        same(thrown(Failure.class, () -> a.serverCall().refuse("no gold")).getMessage(), "Refused: no gold");
        thrown(RequestTimeout.class, () -> a.serverCall().stall(2000));
        a.serverCall().guarded();
        heardByA.next("failed", "Guarded", Code.FORBIDDEN);
        thrown(IllegalArgumentException.class, () -> a.serverCall().limited("x".repeat(40), List.of()));
        thrown(IllegalArgumentException.class, () -> a.serverCall().limited("", List.of(1, 2, 3)));
        same(a.serverCall().askMe(21), "answered 42");
        same(a.serverCall().askMe(-1).matches("failed.*negative.*"), true);
    }

    private void values() throws InterruptedException {
        same(a.serverCall().spell("Sword"), "Sword");
        same(a.serverCall().coin("minted"), "minted");
        same(a.serverCall().spell("minted"), "minted");
        same(thrown(Failure.class, () -> a.serverCall().spell("never heard of")).code(), Code.MALFORMED);
        for (long n : new long[] {342161316540874753L, (1L << 53) + 1, Long.MIN_VALUE, Long.MAX_VALUE - 1}) {
            same(a.serverCall().nextSigned(n), n + 1);
        }
        for (String n : List.of("0", "9223372036854775807", "18446744073709551614")) {
            same(a.serverCall().nextUnsigned(new BigInteger(n)), new BigInteger(n).add(BigInteger.ONE));
        }
        a.serverCall().flood();
        same(heardByA.events.size(), 203);
        for (int index = 0; index < 203; index++) {
            byte[] data = new byte[1024 * (index == 1 ? 128 : index < 3 ? 32 : 1)];
            Arrays.fill(data, (byte) index);
            heardByA.next("Blob", index, data);
        }
    }

    private void relays() throws InterruptedException {
        a.relay(RelayAudience.OTHER_CLIENTS).say("all");
        a.relayTo(b.player().id()).say("you");
        a.serverCall().announce("host");
        heardByB.next("Say", a.player().id(), "all");
        heardByB.next("Say", a.player().id(), "you");
        heardByB.next("Say", 0L, "host");
        heardByA.next("Say", 0L, "host");
    }

    private Room world() throws InterruptedException {
        long idOfA = a.player().id();
        Room room = a.find(Room.class, a.serverCall().enter(roomName, "Ann"));
        Room roomOfB = b.find(Room.class, b.serverCall().enter(roomName, "Bob"));
        same(room.name(), roomName);
        heardByA.until("member", room.id(), b.player().id(), true);
        same(a.find(Player.class, b.player().id()).nick(), "Bob");
        same(b.find(Player.class, idOfA).nick(), "Ann");
        same(List.of(room.players().size(), roomOfB.players().size()), List.of(2, 2));

        room.serverCall().setTopic("crates");
        a.serverCall().earn(9007199254740993L);
        heardByA.until("Topic", "crates");
        heardByB.until("Topic", "crates");
        heardByA.next("Gold", 9007199254740993L);

        Crate crate = a.find(Crate.class, room.serverCall().spawn(new Vector3(1, 2, 3)));
        heardByA.next("appear", crate.id());
        heardByB.next("appear", crate.id());
        same(b.find(Player.class, idOfA).gold(), 0L);
        Crate crateOfB = b.find(Crate.class, crate.id());
        for (Crate each : List.of(crate, crateOfB)) {
            same(List.of(each.area().id(), each.ownerId()), List.of(room.id(), idOfA));
            same(List.of(each.position(), each.labels()), List.of(new Vector3(1, 2, 3), List.of("fragile")));
        }
        same(List.of(crate.combination(), crateOfB.combination()), List.of(1234, 0));
        same(room.entities(), List.of(crate));

        Vector3 further = new Vector3(4, 5, 6);
        same(thrown(Failure.class, () -> crateOfB.serverCall().push(further)).code(), Code.FORBIDDEN);
        crate.serverCall().push(further);
        for (Ear ear : List.of(heardByA, heardByB)) {
            ear.next("Position", further);
            ear.next("Pushed", crate.id(), idOfA);
        }
        crate.relay(RelayAudience.OTHER_CLIENTS_IN_AREA).knock(3);
        heardByB.next("Knock", idOfA, crate.id(), 3);

        crate.serverCall().give(b.player().id());
        heardByB.next("Combination", 1234);
        same(
                List.of(crate.ownerId(), crateOfB.ownerId()),
                List.of(b.player().id(), b.player().id()));
        heardByA.next("Combination", 0);

        crateOfB.serverCall().smash();
        roomOfB.serverCall().leave();
        heardByA.next("vanish", crate.id());
        heardByA.until("vanish", b.player().id());
        heardByB.next("vanish", crate.id());
        same(b.all(GameObject.class), List.of(b.player()));
        same(room.players(), List.of(a.player()));
        return room;
    }

    private void names(Room room) throws InterruptedException {
        Player.ServerCalls calls = a.serverCall();
        same(List.of(calls.class_(1, 2, 3, 4, 5, 6), calls.getType(1, 2, 3, 4, 5, 6)), List.of(123456, 654321));
        same(List.of(calls.free(), calls.wait_(), calls.then(), calls.relay()), List.of(1, 2, 3, 4));
        same(
                calls.toString_(new Task(1, "s", true, Mode.null_, 2, 3, 4), new Error(2, 3)),
                new Task(6, "s", true, Mode.null_, 2, 3, 4));
        same(calls.connect("x"), "x");
        heardByA.next("await", "x");
        a.relay(RelayAudience.ALL_CLIENTS).notify_("e", 7);
        heardByA.next("notify", a.player().id(), "e", 7);
        Node node = a.find(Node.class, room.serverCall().new_());
        heardByA.next("appear", node.id());
        same(List.of(node.default_(), node.name_(), node.getType()), List.of(1, 2, 3));
    }

    private void realtime(Room room) throws InterruptedException {
        Runner runner = a.find(Runner.class, room.serverCall().spawnRunner());
        heardByA.until("appear", runner.id());
        AtomicInteger samples = new AtomicInteger();
        InputControl control = runner.controlSteer(
                () -> samples.incrementAndGet() <= 3 ? new Runner.SteerInput(new Vector2(1, 0)) : null,
                (state, input) -> state.position(
                        new Vector2(state.position().x() + input.heading().x() * 0.123f, 0)));
        long end = System.nanoTime() + 30_000_000_000L;
        while (Math.abs(runner.predicted().position().x() - 0.37) > 0.0001 && System.nanoTime() < end) {
            Thread.sleep(10);
        }
        same(Math.abs(runner.predicted().position().x() - 0.37) <= 0.0001, true);
        control.stop();
        same(runner.smooth().position().x(), 0.37f);
    }

    private void resume(Room room) throws InterruptedException {
        IntStream.rangeClosed(1, 50).forEach(a.serverCall()::buy);
        a.untyped().dropLink();
        IntStream.rangeClosed(51, 100).forEach(a.serverCall()::buy);
        same(a.serverCall().purchases(), IntStream.rangeClosed(1, 100).boxed().toList());
        for (int n = 1; n <= 100; n++) {
            heardByA.next("Receipt", n);
        }
        same(heardByA.links, List.of(false, true));
        same(a.player().areas(), List.of(room));
    }

    private void leave() throws InterruptedException {
        a.serverCall().kickMe("bye");
        heardByA.next("closed", Code.REFUSED, "bye");
        same(thrown(Failure.class, () -> a.serverCall().add(1, 1)).code(), Code.UNAVAILABLE);
        b.close();
        same(b.untyped().closed().join().code(), Code.SHUTDOWN);
    }

    static void same(Object actual, Object expected) {
        if (!Objects.deepEquals(actual, expected)) {
            throw new AssertionError(Arrays.deepToString(new Object[] {actual, "instead of", expected}));
        }
    }

    private static <T extends RuntimeException> T thrown(Class<T> type, Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            return type.cast(e);
        }
        throw new AssertionError("expected " + type);
    }

    /** Keeps what one client hears, in order. */
    private static final class Ear implements GameListener {
        final BlockingQueue<Object[]> events = new LinkedBlockingQueue<>();
        final List<Boolean> links = new ArrayList<>();

        void next(Object... expected) throws InterruptedException {
            same(events.poll(20, TimeUnit.SECONDS), expected);
        }

        void until(Object... expected) throws InterruptedException {
            Object[] event;
            do {
                event = events.poll(20, TimeUnit.SECONDS);
            } while (event != null && !Arrays.deepEquals(event, expected));
            same(event, expected);
        }

        private void hear(Object... event) {
            events.add(event);
        }

        @Override
        public void ready(Player player) {
            hear("ready", player);
        }

        @Override
        public void appear(GameObject object) {
            hear("appear", object.id());
        }

        @Override
        public void vanish(GameObject object) {
            hear("vanish", object.id());
        }

        @Override
        public void member(AnyArea area, Player player, boolean present) {
            if (present) {
                hear("member", area.id(), player.id(), true);
            }
        }

        @Override
        public void link(boolean up) {
            links.add(up);
        }

        @Override
        public void failed(String call, Failure failure) {
            hear("failed", call, failure.code());
        }

        @Override
        public void error(Throwable error) {
            hear("error", error);
        }

        @Override
        public void closed(Code code, String reason) {
            hear("closed", code, reason);
        }

        @Override
        public int onTwice(int n) {
            if (n < 0) {
                throw new Refusal("negative");
            }
            return 2 * n;
        }

        @Override
        public void onBlob(int index, byte[] data) {
            hear("Blob", index, data);
        }

        @Override
        public void onSay(long sender, String text) {
            hear("Say", sender, text);
        }

        @Override
        public void onPushed(Crate crate, long by) {
            hear("Pushed", crate.id(), by);
        }

        @Override
        public void onKnock(long sender, Crate crate, int times) {
            hear("Knock", sender, crate.id(), times);
        }

        @Override
        public void onAwait(String text) {
            hear("await", text);
        }

        @Override
        public void onNotify(long from, String event, int sender) {
            hear("notify", from, event, sender);
        }

        @Override
        public void onReceipt(int n) {
            hear("Receipt", n);
        }

        @Override
        public void onRoomTopicChanged(Room room, String topic) {
            hear("Topic", topic);
        }

        @Override
        public void onPlayerGoldChanged(Player player, long gold) {
            hear("Gold", gold);
        }

        @Override
        public void onCratePositionChanged(Crate crate, Vector3 position) {
            hear("Position", position);
        }

        @Override
        public void onCrateCombinationChanged(Crate crate, int combination) {
            hear("Combination", combination);
        }
    }
}
