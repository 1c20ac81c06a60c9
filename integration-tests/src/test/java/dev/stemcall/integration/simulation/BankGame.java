package dev.stemcall.integration.simulation;

import dev.stemcall.contract.model.Target;
import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.embedding.Invocation;
import dev.stemcall.host.embedding.JavaHandler;
import dev.stemcall.host.embedding.JavaNamespace;
import dev.stemcall.wire.Failure;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A game in which gold and items only change hands. Each new account and each new house brings a fixed amount. Every change of a
 * player or a chest raises its Version.
 */
final class BankGame {
    static final List<String> HOUSES = List.of("mill", "inn", "keep");
    static final int STARTING_GOLD = 100;

    private static final String TAGS = """
            ///@ Area House Visible CloseWhenEmpty 1s OPTIONS
            ///@ Entity Chest Persist
            ///@ Property Player int32 Knocks Sync Owner Persist Lazy
            ///@ Property Chest int32 Knocks Sync Viewers Persist Lazy
            ///@ Property Player int32 Gold Sync Owner Persist
            ///@ Property Player string[] Items Sync Owner Persist
            ///@ Property Player int32 Version Sync Viewers Persist
            ///@ Property Chest int32 Gold Sync Viewers Persist
            ///@ Property Chest string[] Items Sync Viewers Persist
            ///@ Property Chest int32 Version Sync Viewers Persist
            ///@ RemoteRequest Server Enter(string house) -> void MaxBytes 64
            ///@ RemoteRequest Server Trade(string account) -> int32 MaxBytes 64
            ///@ RemoteRequest Server Give(string account) -> int32 MaxBytes 64
            ///@ RemoteRequest Server Inspect(string account) -> int32 MaxBytes 64
            ///@ RemoteRequest Server Loot() -> int32 On Chest AnyViewer
            ///@ RemoteRequest Server Store() -> int32 On Chest AnyViewer
            ///@ RemoteRequest Server Knock() -> void On Chest AnyViewer
            ///@ RemoteCall Node Vacate() On House
            ///@ RemoteRequest Server Split() -> void On Chest AnyViewer
            ///@ RemoteRequest Server Smash() -> void On Chest AnyViewer
            ///@ RemoteRequest Server Carry(string house) -> void On Chest AnyViewer MaxBytes 64
            ///@ RemoteCall Node Gift(int32 gold, string[] items) On Player
            ///@ RemoteRequest Node VersionOf() -> int32 On Player
            ///@ RemoteCall Client Rumor(string account, int32 version)
            """;

    /** Chests that a step has destroyed, whether or not that was saved. */
    final Set<Long> smashed = new HashSet<>();

    private final Simulation simulation;
    private final boolean primary;

    /** With {@code primary}, players live on the node of the house that they are in. */
    BankGame(Simulation simulation, boolean primary) {
        this.simulation = simulation;
        this.primary = primary;
    }

    static List<String> startingItems(String owner) {
        return List.of(owner + "/1", owner + "/2", owner + "/3");
    }

    JavaNamespace handlers() {
        return JavaNamespace.of("Bank", TAGS.replace("OPTIONS", primary ? "Primary" : ""))
                .on(Hook.CONNECT, call -> {
                    if (call.argument("isNew", Boolean.class)) {
                        receive(
                                call,
                                call.player(),
                                STARTING_GOLD,
                                startingItems(call.player().account()));
                    }
                })
                .on(Hook.AREA_CREATED, call -> {
                    if (call.argument("isNew", Boolean.class)) {
                        receive(
                                call,
                                call.area().spawn("Chest"),
                                STARTING_GOLD,
                                startingItems(call.area().name()));
                    }
                })
                .server("Enter", this::enter)
                .server("Trade", risky(this::trade))
                .server("Give", risky(call -> call.answer(pay(call, call.player(), call.text("account"), null, false))))
                .server("Inspect", this::inspect)
                .server("Loot", risky(call -> call.answer(loot(call, false))))
                .server("Store", risky(this::store))
                .server(
                        "Knock",
                        call -> Stream.<GameObject>of(call.entity(), call.player())
                                .filter(GameObject::isLocal)
                                .forEach(object -> call.set(object, "Knocks", number(call, object, "Knocks") + 1)))
                .node("Vacate", call -> {
                    trace(call, () -> "destroys " + call.area());
                    call.area().destroy();
                })
                .server("Split", risky(this::split))
                .server("Smash", risky(this::smash))
                .server("Carry", risky(this::carry))
                .node("Gift", this::gift)
                .node("VersionOf", call -> call.answer(number(call, call.player(), "Version")));
    }

    /** Now and then the step throws after its work. */
    private JavaHandler risky(JavaHandler handler) {
        return call -> {
            handler.handle(call);
            if (simulation.chance(10)) {
                trace(call, () -> "throws");
                throw new Refusal("undone");
            }
        };
    }

    private static Area house(Invocation call) {
        return call.host().area("House", call.text("house"));
    }

    private void enter(Invocation call) {
        Area house = house(call);
        if (!primary && simulation.chance(60)) {
            for (Area area : call.player().areas()) {
                var _ = area.remove(call.player());
            }
        }
        call.await(house.add(call.player()), _ -> {}, BankGame::refuse);
    }

    private static void refuse(Throwable error) {
        throw new Refusal(String.valueOf(error.getMessage()));
    }

    private void inspect(Invocation call) {
        Caller account = call.host().account(call.text("account")).nodeCall();
        call.await(account.send(call.declared(Target.NODE, "VersionOf")), call::answer, BankGame::refuse);
    }

    private void trade(Invocation call) {
        Player other = call.host().findPlayer(call.text("account"));
        if (other == null || !other.isLocal() || !other.online() || number(call, other, "Version") == 0) {
            throw new Refusal("not here");
        }
        pay(call, other, "", call.player(), false);
        call.answer(pay(call, call.player(), "", other, false));
        call.clientCall(call.host(), "Rumor", other.account(), number(call, other, "Version"));
    }

    private int loot(Invocation call, boolean all) {
        Player player = call.player();
        return pay(call, call.entity(), player.account(), player.isLocal() ? player : null, all);
    }

    private void store(Invocation call) {
        if (!call.player().isLocal()) {
            throw new Refusal("not here");
        }
        pay(call, call.player(), "", call.entity(), false);
        call.answer(number(call, call.entity(), "Version"));
    }

    private void split(Invocation call) {
        Area house = call.entity().area();
        if (house.entities().size() < 4) {
            try {
                pay(call, call.entity(), "", house.spawn("Chest"), false);
            } catch (Failure noIds) {
                refuse(noIds);
            }
        }
    }

    /** Now and then, one of the two houses is unloaded while the chest is on its way. */
    private void carry(Invocation call) {
        List<Area> houses = List.of(call.entity().area(), house(call));
        trace(call, () -> "moves " + call.entity() + " between " + houses);
        var _ = call.entity().moveTo(houses.getLast());
        if (simulation.chance(15)) {
            call.nodeCall(simulation.pick(houses), "Vacate");
            call.await(call.host().sleep(simulation.random.nextInt(20)), _ -> house(call), _ -> {});
        }
    }

    private void smash(Invocation call) {
        if (call.entity().area().entities().size() > 1) {
            loot(call, true);
            smashed.add(call.entity().id());
            trace(call, () -> "destroys " + call.entity());
            call.entity().destroy();
        }
    }

    @SuppressWarnings("unchecked") // The tag gives the type.
    private void gift(Invocation call) {
        receive(call, call.player(), call.integer("gold"), call.argument("items", List.class));
    }

    /** Hands something to an object, or without one sends it to the account. Gives the payer's new Version. */
    private int pay(Invocation call, GameObject from, String account, @Nullable GameObject to, boolean all) {
        int purse = number(call, from, "Gold");
        int gold = all ? purse : simulation.random.nextInt(purse / 2 + 1);
        List<String> bag = items(call, from);
        List<String> part = bag.subList(0, all ? bag.size() : Math.min(bag.size(), simulation.random.nextInt(2)));
        List<String> items = List.copyOf(part);
        part.clear();
        receive(call, from, -gold, List.of());
        trace(call, () -> "takes " + gold + " and " + items + " from " + from + " for " + (to == null ? account : to));
        if (to == null) {
            var _ = call.host().account(account).nodeCall().send(call.declared(Target.NODE, "Gift"), gold, items);
        } else {
            receive(call, to, gold, items);
        }
        return number(call, from, "Version");
    }

    private void receive(Invocation call, GameObject object, int gold, List<String> items) {
        call.set(object, "Gold", number(call, object, "Gold") + gold);
        call.set(object, "Version", number(call, object, "Version") + 1);
        items(call, object).addAll(items);
        trace(
                call,
                () -> "has " + object + (object instanceof Player player ? " " + player.account() : "") + " at version "
                        + number(call, object, "Version") + ": " + number(call, object, "Gold") + " "
                        + items(call, object));
    }

    private static int number(Invocation call, GameObject object, String property) {
        return call.get(object, property, Integer.class);
    }

    @SuppressWarnings("unchecked") // The tag gives the type.
    private static List<String> items(Invocation call, GameObject object) {
        return call.get(object, "Items", List.class);
    }

    private void trace(Invocation call, Supplier<String> action) {
        simulation.trace(() -> "node " + call.host().node().id() + " " + action.get());
    }
}
