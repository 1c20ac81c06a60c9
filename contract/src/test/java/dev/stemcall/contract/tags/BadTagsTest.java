package dev.stemcall.contract.tags;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.contract.Tags;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.TypeGraph;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadTagsTest {
    /** An ampersand parts the lines of a case, and the fault is in the last. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            Remotecall Server Go()                          # expected a tag's name (RemoteCall, RemoteRequest,
            RemoteCall Admin Go()                           # (Server, Client, Node, All), but found `Admin`
            RemoteCall Server Go                            # expected `(` before the arguments, but the tag ends
            RemoteCall Server Gö()                          # ASCII letters
            RemoteCall Server Go(int)                       # the argument's name after its type
            RemoteCall Server Go(int a int b)               # expected `,` or `)`
            RemoteCall Server Go(int a,)                    # expected a type
            RemoteCall Server Go(int a                      # a final \\ continues a tag
            RemoteCall Server Go(int a, bool a)             # two arguments are named a
            RemoteCall Server Go(String a)                  # unknown type String; did you mean string?
            RemoteCall Server Go(flaot a)                   # did you mean float?
            RemoteCall Server Go(Sword a)                   # declare it with Enum, Struct or RefType
            RemoteCall Server Go(Player a)                  # send its id as an ident
            RemoteCall Server Go(void a)                    # only for a request's answer
            RemoteCall Server Go(int?? a)                   # found `?`
            RemoteCall Server Go(int[3] a)                  # no fixed length
            RemoteCall Server Go(float=>int a)              # float32 can't be a dictionary's key
            RemoteCall Server Go(int?=>int a)               # int32? can't be a dictionary's key
            RemoteCall Server Go(Vector2=>int a)            # Vector2 can't be a dictionary's key
            RemoteCall Server Go() -> int                   # make it a RemoteRequest
            RemoteRequest Server Go()                       # `-> void`
            RemoteRequest All Go() -> void                  # can't go to All
            RemoteCall Server Go() Fast                     # expected an option (MaxBytes,
            RemoteCall Server Go() MaxBytes                 # a whole number for MaxBytes
            RemoteCall Server Go() MaxBytes -1              # from 0 to 2147483647
            RemoteCall Server Go() MaxRate 2147483648       # from 0 to 2147483647
            RemoteCall Server Go() MaxBytes 1 MaxBytes 1    # MaxBytes is given twice
            RemoteCall Server Go(int a) MaxBytes 3          # at least 4 bytes
            RemoteCall Server Go() Role Concurrent          # a role's name
            RemoteCall Server Go() Timeout 1s               # only for a RemoteRequest
            RemoteRequest Server Go() -> void Timeout 5     # such as 50ms, 2s or 5m
            RemoteCall Server Go() On Door                  # unknown kind Door; declare it
            RemoteCall Server Go() On Player                # only for a Node call
            RemoteCall Server Go() On Area AnyViewer        # only for a call addressed to an entity
            RemoteRequest Client Go() -> void On Area       # an area has many clients
            RemoteCall Server Go() Relay AllClients         # only for a one-way Client or All call
            RemoteRequest Client Go() -> void Relay AllClients # only for a one-way Client or All call
            RemoteCall Client Go() Relay Everyone           # expected an audience (AllClients,
            RemoteCall Client Go() Relay AllClients|AllClients # lists AllClients twice
            RemoteCall Client Go() Role admin               # no player can send this call; remove it, or add Relay
            RemoteCall Node Go() MaxRate 1                  # no player can send this call
            RemoteCall Server Go() & RemoteRequest Server Go() -> void # Server side already receives a call named Go, declared at Game.js:1
            RemoteCall Client Go() & RemoteCall All Go()    # Client side already receives
            RemoteCall All Go() & RemoteCall Node Go()      # Node side already receives
            RemoteCall Server plumless() & RemoteCall Server buckeroo() # the same id
            Property Area int plumless & Property Area int buckeroo     # the same id
            HString 8yn0iYCKYHlIj4-BwPqk GReLUrM4wMqfg9yzV3KQ           # the same hash
            Enum Side()                                     # has no members
            Enum Side(Red)                                  # numbers are required
            Enum Side(Red = 256)                            # from 0 to 255
            Enum Side uint64 (Red = 9007199254740992)       # from 0 to 9007199254740991
            Enum Side int64 (Red = -9007199254740992)       # from -9007199254740991 to
            Enum Side float (Red = 1)                       # an integer type
            Enum Side(Red = 1, Red = 2)                     # two members are named Red
            Enum Side(Red = 1, Blue = 1)                    # Red and Blue are both 1
            Struct Cell()                                   # has no fields
            Struct Cell(string a)                           # make Cell a RefType
            Struct Cell(int? a)                             # has no fixed size
            Struct Cell(int a) MaxBytes 4                   # expected the end of the tag
            RefType Item(int a) & Struct Cell(Item a)       # has no fixed size
            Struct Cell(Cell a)                             # contains itself
            RefType Item(Item a)                            # contains itself
            Struct Vector3(int a)                           # built-in name
            Struct Host(int a)                              # built-in name
            Enum int(A = 1)                                 # built-in name
            Entity class                                    # built-in name
            Area Area                                       # built-in name
            Entity Door & Struct Door(int a)                # already declared at Game.js:1
            Entity Door Visible                             # expected an option (OutlivesOwner
            HString                                         # expected a text
            HString "open                                   # not closed
            HString "a\\nb"                                 # only the escapes
            HString a, b                                    # found `,`
            Property player int Gold                        # did you mean Player?
            Property Player int id                          # built-in member
            Property Player int ClientCall                  # built-in member
            Property Player int Gold Sync                   # (Owner, Viewers)
            Property Area int Gold Sync Owner               # an area has no owner
            Property Area int Gold & Property Area bool Gold # Area.Gold is already declared
            Timer Tick 0ms                                  # from 1ms
            Timer Tick 1.5s                                 # write 1500ms
            Timer Tick 0.05 s On Player                     # write 50ms
            Property Player List<string> Names              # an array as string[]
            RemoteCall Server Go(Map<string,int> a)         # a dictionary as string=>int32
            RemoteCall Server Go(name: string)              # write `string name`
            RemoteCall Server Go(boolean a)                 # unknown type boolean; write bool
            Timer Tick 1s & Timer Tick 2s                   # already declared
            """)
    void namesTheFaultAndItsLine(String tags, String message) {
        String text = tags.replace('&', '\n');
        assertThat(Tags.problems(text))
                .singleElement()
                .asString()
                .startsWith("Game.js:" + text.lines().count() + ": ")
                .contains(message);
    }

    @Test
    void recordsMayReachThemselvesOnlyThroughSomethingThatCanBeEmpty() {
        assertThat(Tags.problems("RefType A(B b)\nRefType B(A a)\nRefType C(A a)"))
                .hasSize(2);
        assertThat(Tags.problems("RefType A(B b)\nRefType B(A? a, A[] all, int=>A byId)"))
                .isEmpty();
    }

    @Test
    void aWrittenTypeHasALimitOfCollections() {
        assertThat(Tags.problems("RefType A(int" + "[]".repeat(32) + " a)")).isEmpty();
        for (String type : List.of("int" + "[]".repeat(33), "int=>".repeat(100_000) + "int")) {
            assertThat(Tags.problems("RefType A(" + type + " a)"))
                    .singleElement()
                    .asString()
                    .contains("more than 32");
        }
    }

    @Test
    void signaturesHaveALimitOfNesting() {
        assertThat(Tags.problems(chain(TypeGraph.MAX_NESTING, "T%d a"))).isEmpty();
        assertThat(Tags.problems(chain(TypeGraph.MAX_NESTING + 1, "T%d a")))
                .singleElement()
                .asString()
                .contains("nest more than 64");
        assertThat(Tags.problems(chain(1000, "T%d a"))).hasSize(1);
    }

    @Test
    void sharedRecordsCannotBlowUpASignature() {
        assertThat(Tags.problems(chain(60, "T%1$d a, T%1$d b") + "\nRemoteCall Server Go(T59 a)"))
                .singleElement()
                .asString()
                .contains("more than 10000 fields");
    }

    /** Structs of which each holds the one before. */
    private static String chain(int length, String fields) {
        return IntStream.range(0, length)
                .mapToObj(i -> "Struct T" + i + "(" + (i == 0 ? "bool a" : fields.formatted(i - 1)) + ")")
                .collect(Collectors.joining("\n"));
    }

    @Test
    void twoFilesCannotShareATimersName() {
        Problems problems = new Problems();
        TagParser.parse(List.of(Tags.file("A.js", "Timer Tick 1s"), Tags.file("B.js", "Timer Tick 2s")), problems);
        assertThat(problems.all())
                .map(Object::toString)
                .containsExactly("B.js:1: the timer Tick is already declared at A.js:1; rename one of them");
    }
}
