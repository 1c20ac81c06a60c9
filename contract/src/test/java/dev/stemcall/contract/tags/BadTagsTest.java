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
            Enum Side(Red)                                  # each member needs a number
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
            Property Player int32 A = 1.5 # bad initial value for A: expected a whole number
            Property Player uint8 A = 256 # outside the range of uint8
            Property Player float32 A = 1e39 # a finite float32
            Property Player int32 A = null # expected int32, got null
            Property Player int32 A = 5x # `5x` is not a number
            Property Player int32 A = # expected a value
            Property Player int32 A Persist = 3 # the initial value comes before the options
            Property Player string A = hello # a text needs double quotes
            Property Player string A = "open # is not a JSON string
            Property Player Vector2[] A = [{"x": 1}] # A[0]: Vector2 is missing the field y
            Property Player Vector2 A = {x: 1, y: 2, z: 3} # Vector2 has no field z
            Property Player any A = {a: 1, a: 2} # the key `a` is given twice
            Property Player int32=>bool A = {"1": true, "01": true} # two keys are the same
            Enum E(A = 0) & Property Player E B = C # expected a member of E [A]
            Struct S(int32 a = "1") # bad default for S.a: expected int32, got a string
            RefType R(R? next = {}) # nests more than 32 deep
            RemoteCall Server Go(int32 a = 1) # an argument can't have a default
            Property Player int32 A Persist Persist # Persist is given twice
            Property Player int32 A Lazy # write `Persist Lazy`
            Property Player int32 A Persist Sync Owner Lazy # write `Persist Lazy`
            Property Player int32 A Sync Owner Precision 1 # only for a float or a Struct of floats
            Property Player float32[] A Sync Owner Precision 1 # only for a float or a Struct of floats
            Property Player float32 A Precision 0.1 # Player.A is not synced
            Property Player float32 A Sync Owner Precision 0 # Precision is 0; it must be from
            Property Player float64 A = 281474976710657 Sync Owner Precision 1 # Player.A starts outside that range
            Struct S(float32 a = 1e30) & Property Player S A Sync Owner Precision 1 # Player.A starts outside that range
            Property Player Vector2 A Location & Property Player Vector3 B Location # already has the Location A at Game.js:1
            Property Player Quaternion A Location # make it a Vector2 or a Vector3
            Property Area Vector2 A Location # an area has no location
            Area A ViewRadius 10 # nothing has a location
            Entity E & Property E Vector2 P Location & Area A ViewRadius 10 # no position to see from
            Entity E Viewpoint # a Viewpoint needs a location
            Area A Capacity 0 # Capacity is 0
            Area A Persist # expected an option (Visible, Primary
            Entity E & Property E bool A Persist # add Persist to `Entity E`
            Property Player float32 A Sync Owner History 1s # needs Sync Viewers
            RemoteRequest Server Go() -> void Input 30 # Input is only for a one-way call to the server
            RemoteCall Client Go() Input 30 # Input is only for a one-way call to the server
            RemoteCall Server Go() Input 30 Concurrent # Concurrent has no effect
            RemoteCall Server Go() Input 30 MaxRate 29 # remove MaxRate
            RemoteCall Server Go() Input 1001 # from 1 to 1000
            Queue Q Teams 2 # add `Into Kind`
            Area A & Queue Q Into A # A is not a Primary kind of area; add Primary
            Area A Primary Capacity 5 & Queue Q Into A Teams 3 TeamSize 2 # a full match has 6 players, but A has Capacity 5
            Area A Primary & Queue Q Into A Teams 4..2 Wait 1s # it must be from 4
            Area A Primary & Queue Q Into A Teams 2..4 # add Wait
            Area A Primary & Queue Q Into A Wait 1s # Wait is only for a range
            Area A Primary & Queue Q Into A Spread 1 # add `By Property`
            Area A Primary & Property Player int32 Elo & Queue Q Into A By Elo # add Spread
            Area A Primary & Property Player int32 Elo & Queue Q Into A By elo Spread 1 # did you mean Elo?
            Area A Primary & Property Player string Elo & Queue Q Into A By Elo Spread 1 # By needs a number
            Area A Primary & Queue Q Into A & Queue Q Into A # the queue Q is already declared
            Http get /a A # expected a method (GET, POST
            Http GET a A # a path starts with a slash
            Http GET /a/ A # ends with a slash
            Http GET /a/../b A # `..` can't be part of a path
            Http GET /a/{id} A # a parameter such as :board
            Http GET /:a/:a A # two parameters are named :a
            Http GET /ws A # the host itself serves /ws
            Http GET /a/:x A & Http GET /a/:y B # matches the same requests as GET /a/:x at Game.js:1
            Http GET /a/:x A & Http GET /:y/b B # neither is more specific
            Http GET /a A & Http GET /b A # the route A is already declared
            Leaderboard L Lowest # which score counts (Best, Latest, Sum)
            Leaderboard L Sum Reset Yearly # (Daily, Weekly, Monthly)
            Leaderboard L Sum & Leaderboard L Best # the leaderboard L is already declared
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

    @Test
    void defaultsCannotBlowUpAValue() {
        String tags = IntStream.range(1, 12)
                .mapToObj(i -> "\nRefType T%d(T%d[] a = [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}])".formatted(i, i - 1))
                .collect(Collectors.joining("", "RefType T0(bool a = true)", ""));
        assertThat(Tags.problems(tags)).isNotEmpty().allMatch(problem -> problem.contains("more than 10000 parts"));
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
