package dev.stemcall.integration.groovy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.client.Client;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestPlayer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same code must mean the same, dynamic or static. */
class GeneratedTypesTest {
    private static final String TAGS = """
            ///@ Enum Currency(Gold = 0, default = 1, in = 2, MAX_VALUE = 3)
            ///@ Struct Character(int16 x, float32 y, Currency side, bool if)
            ///@ RefType Item(string name, Item? inner, string=>int32[] marks, uint64 big, int64? n, any extra)
            ///@ RefType lone(string=>int32 only)
            ///@ Area Room Visible
            ///@ Entity Door
            ///@ Property Player int32 Gold
            ///@ Property Player float32 Speed
            ///@ Property Player Vector3 Pos
            ///@ Property Player Item[] Items
            ///@ Property Player string[] Tags
            ///@ Property Player string=>int32 Bag
            ///@ Property Player ident=>Currency Debts
            ///@ Property Player uint8[] Raw
            ///@ Property Player string Class
            ///@ Property Area int32 Score
            ///@ Property Room string Score
            ///@ Property Room string Name
            ///@ Property Door bool Open
            ///@ RemoteCall Client Swing(bool open) On Door
            ///@ RemoteCall Client Ring() On Room
            ///@ RemoteCall Client class(int32 def, Character a, Item? b, string=>int64[] c, string[] d)
            ///@ RemoteCall Client notify()
            ///@ RemoteCall Client Say(string? text)
            ///@ RemoteCall Client Count(int32[] numbers)
            ///@ RemoteRequest Client Ask(Currency currency) -> Currency
            ///@ RemoteRequest Server if() -> void Concurrent
            """;

    @AutoClose
    private final Project project = new Project();

    /** Runs the code in a handler, and gives the calls that the client got. */
    private List<String> run(String annotation, String code) {
        String source = TAGS + annotation + " class Probe { @ServerRemoteCall void 'if'(Player p) {\n" + code + """
                }
                static String thrown(Closure action) {
                    try { action(); 'nothing' } catch (RuntimeException e) { e.message }
                }
                }""";
        List<String> calls = new CopyOnWriteArrayList<>();
        try (Client client = TestPlayer.builder(
                        project.write("Probe.groovy", source).start().port())
                .otherwise(call -> {
                    calls.add(call.name() + call.arguments());
                    return call.name().equals("Ask") ? call.argument(0) : null;
                })
                .connect()) {
            client.requestAsync("if").join();
        }
        return calls;
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "@groovy.transform.CompileStatic"})
    void sendsTakeKeywordsGStringsAndMaps(String annotation) {
        assertThat(run(annotation, """
                p.ClientCall.class(1, new Character(1, 2.5, Currency.in_, true), null, [a: [1, 2]], ["a${1}"])
                Host.ClientCall.class(2, [x: 1, y: 7 / 2, side: 'default', if: false], null, [:], [])
                p.ClientCall['notify']()
                p.ClientCall["S${'ay'}"](null)
                p.nearby.except(p).ClientCall.Say('nobody')
                p.ClientCall.Say(null)
                p.ClientCall.Count([4])
                Room room = Host.area(Room, 'hall')
                Host.await(room.add(p))
                for (wait in [Host.sleep(1), Host.sleep(1L), Host.sleep(1.5), Host.sleep(1G), Host.sleep((short) 1)]) Host.await(wait)
                room.ClientCall.Ring()
                room.except(p).ClientCall.Ring()
                Door door = room.spawn(Door, [Open: true], p)
                door.PlayerClientCall.Swing(door.Open)
                assert door.owner.is(p) && door.area.is(room) && room.players == [p] && door.isLocal
                Host.to([room, p]).ClientCall.Say("to ${room.name}")
                assert Host.await(p.ClientCall.Ask(Currency.MAX_VALUE_)) == Currency.MAX_VALUE_
                """))
                .containsExactly(
                        "class[1, Character{x=1, y=2.5, side=in, if=true}, null, {a=[1, 2]}, [a1]]",
                        "class[2, Character{x=1, y=3.5, side=default, if=false}, null, {}, []]",
                        "notify[]",
                        "Say[null]",
                        "Say[null]",
                        "Count[[4]]",
                        "Ring[]",
                        "Swing[true]",
                        "Say[to hall]",
                        "Ask[MAX_VALUE]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "@groovy.transform.CompileStatic"})
    void propertiesAreLiveAndWhatIsInsideIsFrozen(String annotation) {
        assertThat(run(annotation, """
                p.Gold += 5
                p.Gold++
                p.Speed += 1.5
                p.Pos = [x: 1, y: 2, z: 3]
                p.Pos = p.Pos.copyWith(x: p.Pos.z)
                assert p.Pos == new Vector3(3, 2, 3) && "$p.Pos" == 'Vector3(x: 3.0, y: 2.0, z: 3.0)'
                p.Items << new Item(name: "a${1}", marks: [m: [1]], big: 5, extra: [k: [1]])
                p.Items.add(new Item('b', p.Items[0], [:], 5, 7, null))
                assert p.Items*.name == ['a1', 'b'] && p.Items[1].inner == p.Items[0] && p.Items[1].n == 7L
                assert thrown { p.Items[0].marks.m << 2 }.contains('frozen')
                assert thrown { p.Items[0].marks.clear() }.contains('frozen')
                assert thrown { ((Map) p.Items[0].extra).clear() }.contains('frozen')
                p.Items.removeAll { it.name == 'b' }
                p.Tags = ['c', "b${1}"]
                p.Tags += ['a']
                p.Tags.sort()
                assert p.Tags == ['a', 'b1', 'c'] && "b${1}" in p.Tags
                p.Bag["k${1}"] = 2
                p.Bag["k${1}"] += 1
                p.Bag.merge('j', 4, Integer::sum)
                assert p.Bag == [k1: 3, j: 4] && p.Bag.containsKey("k${1}")
                p.Debts[p.id] = Currency.default_
                assert p.Debts[p.id] == Currency.default_
                p.Raw = [1, 255]
                p.Raw << 3
                p.Class_ = 'mage'
                assert new Lone_([a: 1]).only.a == 1
                p.ClientCall.Say("$p.Gold $p.Speed ${p.Items.size()} $p.Raw $p.Class_")
                """)).containsExactly("Say[6 1.5 1 [1, 255, 3] mage]");
    }

    @Test
    void dynamicCodeUsesDeclaredNamesAndLosesNoDigits() {
        assertThat(run("", """
                p.Class = 'mage'
                def room = Host.area('Room', 'hall')
                room.Name = 'Great Hall'
                room.Score = 'love'
                assert [p.Class, room.Name, room.name, room.Score] == ['mage', 'Great Hall', 'hall', 'love']
                assert thrown { p.Gold += 0.5 }.contains('whole number')
                assert thrown { p.Pos.x = 1 }.contains('copyWith(x: ...)')
                assert thrown { p.Glod = 1 }.contains('Glod')
                assert thrown { p.ClientCall.class(2G**32, [:], null, [:], []) }.contains('argument def: 4294967296 is outside')
                assert thrown { p.ClientCall.Say() }.contains('expected 1 arguments')
                assert thrown { p.ClientCall.Sya('a') }.startsWith('ClientCall has no call Sya')
                assert thrown { Host.ClientCall.if() }.endsWith('so send it with ServerCall')
                assert thrown { def loop = []; loop << loop; p.ClientCall.Count(loop) }.contains('contains itself')
                assert thrown { new Item('a', null, [:], 1.5, null, null) } != 'nothing'
                assert thrown { new Item('a', null, [:], 1, 2G**64, null) } != 'nothing'
                assert thrown { new Vector2(x: 1) } == 'Vector2 is missing the field y'
                p.ClientCall.notify()
                p.ClientCall."${'Count'}"([1, 2] as Integer[])
                p.ClientCall.Count([3] as int[])
                """)).containsExactly("notify[]", "Count[[1, 2]]", "Count[[3]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "@groovy.transform.CompileStatic"})
    void storageGivesRecordsBack(String annotation) {
        assertThat(run(annotation, """
                def item = new Item(name: 'a', inner: [name: 'b', marks: [:], big: 1, extra: 1], marks: [m: [1]], big: 2G**63, extra: null)
                Host.await(Host.storage.put("item/${1}", [held: [item], at: new Vector2(0.1, 2), side: Currency.in_]))
                assert Host.await(Host.storage.get('item/1')) == [held: [item], at: new Vector2(0.1, 2), side: 'in']
                assert Host.await(Host.storage.update('n') { old -> 1 }) == 1
                assert Host.await(Host.storage.update("${'n'}") { [it] }) == [1]
                assert Host.await(Host.storage.update(['n', "m${1}"]) { old -> [old[1], old[0]] }) == [null, [1]]
                def mine = new IOException('mine')
                try {
                    Host.await(Host.storage.update('n') { throw mine })
                } catch (IOException e) {
                    p.ClientCall.Say("${e.is(mine)} ${Host.await(Host.storage.list('item/')).collect { it.key }}")
                }
                """)).containsExactly("Say[true [item/1]]");
    }
}
