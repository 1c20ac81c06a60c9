using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Stemcall;
using Stemcall.Game;

/// <summary>The steps of clients/scenario/README.md, but for the wire vectors, which Values plays.</summary>
sealed class Scenario
{
    readonly Guest a;
    readonly Guest b;
    readonly string url;
    readonly string roomName = Guid.NewGuid().ToString();

    public Scenario(string url)
    {
        this.url = url;
        a = new Guest(url);
        b = new Guest(url);
    }

    public void Play()
    {
        Expect.True(a.Player.Id != b.Player.Id);
        // The client is generated with a property that this host doesn't have.
        Expect.Equal("failed Player.Player Outdated", a.Heard);
        Requests();
        Payloads();
        Relays();
        Room room = Rooms();
        Crates(room);
        Names(room);
        Realtime(room);
        Resume(room);
        Leave();
    }

    void Requests()
    {
        Expect.Equal(5, a.Get(a.Server.Add(2, 3)));
        a.Wait(a.Server.Nothing()).Wait();
        Expect.Equal("no gold", Expect.Failed(Code.Refused, a.Wait(a.Server.Refuse("no gold"))).Reason);
        Expect.Failed(Code.Timeout, a.Wait(a.Server.Stall(2000)));
        a.Server.Guarded();
        a.Hear("failed Guarded Forbidden");
        Expect.Throws<ArgumentException>(() => a.Server.Limited(new string('x', 40), new int[0]));
        Expect.Throws<ArgumentException>(() => a.Server.Limited("", new[] { 1, 2, 3 }));
        a.Client.Handlers.Twice = n => n < 0 ? throw new Refusal("negative") : Task.FromResult(n * 2);
        Expect.Equal("answered 42", a.Get(a.Server.AskMe(21)));
        string refused = a.Get(a.Server.AskMe(-1));
        Expect.True(refused.StartsWith("failed") && refused.Contains("negative"));
    }

    void Payloads()
    {
        Expect.Equal("Sword", a.Get(a.Server.Spell("Sword")));
        Expect.Equal("minted", a.Get(a.Server.Coin("minted")));
        Expect.Equal("minted", a.Get(a.Server.Spell("minted")));
        Expect.Failed(Code.Malformed, a.Wait(a.Server.Spell("never heard of")));
        foreach (long n in new[] { 342161316540874753, (1L << 53) + 1, long.MinValue, long.MaxValue - 1 })
        {
            Expect.Equal(n + 1, a.Get(a.Server.NextSigned(n)));
        }
        foreach (ulong n in new ulong[] { 0, long.MaxValue, ulong.MaxValue - 1 })
        {
            Expect.Equal(n + 1, a.Get(a.Server.NextUnsigned(n)));
        }
        var sizes = new List<int>();
        a.Client.Handlers.Blob += (index, data) =>
        {
            Expect.True(index == sizes.Count && data.All(part => part == index));
            sizes.Add(data.Length / 1024);
        };
        a.Wait(a.Server.Flood()).Wait();
        Expect.Equal(new[] { 32, 128, 32 }.Concat(Enumerable.Repeat(1, 200)), sizes);
    }

    void Relays()
    {
        a.Player.Relay(Audience.OtherClients).Say("all");
        a.Player.Relay(Audience.SingleClient, b.Player.Id).Say("you");
        a.Wait(a.Server.Announce("host")).Wait();
        b.Hear($"say {a.Player.Id} all", $"say {a.Player.Id} you", "say 0 host");
        Expect.Equal("say 0 host", a.Heard.Where(line => line.StartsWith("say")));
    }

    Room Rooms()
    {
        var room = a.Find<Room>(a.Get(a.Server.Enter(roomName, "Ann")));
        Expect.Equal(room.Id, b.Get(b.Server.Enter(roomName, "Bob")));
        a.Hear($"appear {b.Player}", $"member {room} {b.Player} True");
        b.Hear($"appear {a.Player}");
        Expect.Equal(roomName, room.Name);
        Expect.Equal("Ann, Bob", room.Players.Select(player => player.Nick));
        Expect.Equal("Ann, Bob", b.Find<Room>(room.Id).Players.Select(player => player.Nick).OrderBy(nick => nick));
        a.Wait(a.Server.Earn(9007199254740993)).Wait();
        a.Wait(room.ServerCall.SetTopic("crates")).Wait();
        a.Hear($"change {a.Player} Gold", $"change {room} Topic");
        b.Hear($"change {room} Topic");
        Expect.Equal("crates, crates", new[] { room.Topic, b.Find<Room>(room.Id).Topic });
        Expect.Equal("9007199254740993, 0", new[] { a.Player.Gold, b.Find<Player>(a.Player.Id).Gold });
        return room;
    }

    void Crates(Room room)
    {
        var mine = a.Find<Crate>(a.Get(room.ServerCall.Spawn(new Vector3(1, 2, 3))));
        b.Hear($"appear {mine}");
        var theirs = b.Find<Crate>(mine.Id);
        Func<Crate, string> show = crate =>
            $"{crate.Area.Id == room.Id} {crate.Owner.Nick} {crate.Position.x}" +
            $"{crate.Position.y}{crate.Position.z} {crate.Labels.Single()} {crate.Combination}";
        Expect.Equal("True Ann 123 fragile 1234, True Ann 123 fragile 0", new[] { mine, theirs }.Select(show));
        Expect.Failed(Code.Forbidden, b.Wait(theirs.ServerCall.Push(new Vector3(4, 5, 6))));
        a.Wait(mine.ServerCall.Push(new Vector3(4, 5, 6))).Wait();
        a.Hear($"change {mine} Position", $"pushed {mine} {a.Player.Id}");
        b.Hear($"change {mine} Position", $"pushed {mine} {a.Player.Id}");
        mine.Relay(Audience.OtherClientsInArea).Knock(3);
        b.Hear($"knock {a.Player.Id} {mine} 3");
        a.Wait(mine.ServerCall.Give(b.Player.Id)).Wait();
        a.Hear($"place {mine}", $"change {mine} Combination");
        b.Hear($"place {mine}", $"change {mine} Combination");
        Expect.Equal("True Bob 456 fragile 0, True Bob 456 fragile 1234", new[] { mine, theirs }.Select(show));
        b.Wait(theirs.ServerCall.Smash()).Wait();
        b.Wait(b.Find<Room>(room.Id).ServerCall.Leave()).Wait();
        a.Hear($"vanish {mine}", $"vanish {b.Player}");
        b.Hear($"vanish {mine}", $"vanish {a.Player}", $"vanish {room}");
        Expect.True(!mine.Alive && room.Entities.Count == 0 && room.Players.Count == 1 && b.Client.Objects.Count == 1);
    }

    void Names(Room room)
    {
        Task<int>[] numbers = { a.Server.@class(1, 2, 3, 4, 5, 6),
                                a.Server.GetType_(1, 2, 3, 4, 5, 6),
                                a.Server.free(),
                                a.Server.wait(),
                                a.Server.then(),
                                a.Server.relay() };
        Expect.Equal("123456, 654321, 1, 2, 3, 4", numbers.Select(a.Get));
        var sent = new Task_ { @class = 1, @in = Mode.@null, Task = 9 };
        Task_ back = a.Get(a.Server.toString(sent, new Error { length = 2, Equals_ = 3 }));
        Expect.Equal("6 null 9", $"{back.@class} {back.@in} {back.Task}");
        a.Client.Handlers.@await += text => a.Heard.Add("await " + text);
        a.Client.Handlers.notify += (from, text, n) => a.Heard.Add($"notify {from} {text} {n}");
        Expect.Equal("x", a.Get(a.Server.connect("x")));
        a.Player.Relay(Audience.AllClients).notify("e", 7);
        a.Hear("await x", $"notify {a.Player.Id} e 7");
        var node = a.Find<Node>(a.Get(room.ServerCall.@new()));
        Expect.Equal("1, 2, 3", new[] { node.@default, node.Name_, node.GetType_ });
    }

    void Realtime(Room room)
    {
        var runner = a.Find<Runner>(a.Get(room.ServerCall.SpawnRunner()));
        int samples = 0;
        var control = runner.Control.Steer(
            (out Vector2 heading) =>
            {
                heading = new Vector2(1, 0);
                return ++samples <= 3;
            },
            (state, heading) => state.Position = new Vector2(state.Position.x + heading.x * 0.123f, 0));
        a.Until(() => Math.Abs(runner.Predicted.Position.x - 0.37f) < 0.0001, "the host to confirm three steps");
        control.Dispose();
        a.Until(() => runner.Smooth.Position.x == 0.37f, "the runner to be drawn at three steps");
        Expect.True(Math.Abs(a.Client.ServerTime - DateTimeOffset.UtcNow.ToUnixTimeMilliseconds()) < 10000);
    }

    void Resume(Room room)
    {
        var receipts = new List<int>();
        a.Client.Handlers.Receipt += receipts.Add;
        for (int n = 1; n <= 100; n++)
        {
            a.Server.Buy(n);
            if (n == 50)
            {
                a.Client.DropLink();
            }
        }
        Expect.Equal(Enumerable.Range(1, 100), a.Get(a.Server.Purchases()));
        Expect.Equal(Enumerable.Range(1, 100), receipts);
        a.Hear("link False", "link True");
        Expect.Equal(room, a.Player.Areas);
        a.Wait(room.ServerCall.SetTopic("back")).Wait();
    }

    void Leave()
    {
        a.Server.KickMe("bye");
        a.Hear("closed Refused bye");
        Expect.Failed(Code.Unavailable, a.Wait(a.Server.Nothing()));
        Expect.True(!a.Client.Online);
        // A witness, who would wait out the resume time if B's Close didn't reach the host.
        var witness = new Guest(url);
        witness.Get(witness.Server.Enter(roomName, "Cat"));
        b.Get(b.Server.Enter(roomName, "Bob"));
        b.Client.Close();
        b.Hear("closed Shutdown the client left");
        witness.Hear($"vanish {b.Player}");
    }

    /// <summary>A connected client that notes what it hears.</summary>
    public sealed class Guest
    {
        static readonly List<Guest> All = new List<Guest>();

        public readonly Client Client;
        public readonly List<string> Heard = new List<string>();

        public Guest(string url)
        {
            Client = new Client(url);
            Client.Appeared += appeared => Heard.Add("appear " + appeared);
            Client.Vanished += vanished => Heard.Add("vanish " + vanished);
            Client.Changed += (changed, member) => Heard.Add($"change {changed} {member}");
            Client.Placed += entity => Heard.Add("place " + entity);
            Client.MemberChanged += (area, player, present) => Heard.Add($"member {area} {player} {present}");
            Client.Failed += (name, error) => Heard.Add($"failed {name} {error.Code}");
            Client.LinkChanged += online => Heard.Add("link " + online);
            Client.Closed += (code, reason) => Heard.Add($"closed {code} {reason}");
            Client.Handlers.Say += (sender, text) => Heard.Add($"say {sender} {text}");
            Client.Handlers.Pushed += (crate, by) => Heard.Add($"pushed {crate} {by}");
            Client.Handlers.Knock += (sender, crate, times) => Heard.Add($"knock {sender} {crate} {times}");
            All.Add(this);
            Get(Client.Connect());
        }

        public Player Player => Client.Player;

        public Player.ServerCaller Server => Player.ServerCall;

        public T Find<T>(long id)
            where T : WorldObject => (T) Client.Objects[id];

                      public Task Wait(Task task)
        {
            Until(() => task.IsCompleted, "an answer");
            return task;
        }

        public T Get<T>(Task<T> task) => ((Task<T>)Wait(task)).GetAwaiter().GetResult();

        /// <summary>Waits for these lines in this order, and forgets all up to the last.</summary>
        public void Hear(params string[] lines)
        {
            foreach (string line in lines)
            {
                Until(() => Heard.Contains(line), line);
                Heard.RemoveRange(0, Heard.IndexOf(line) + 1);
            }
        }

        public void Until(Func<bool> done, string what)
        {
            for (DateTime end = DateTime.UtcNow.AddSeconds(30); !done(); Thread.Sleep(1))
            {
                if (DateTime.UtcNow > end)
                {
                    throw new TimeoutException($"waited for {what}; heard {string.Join(", ", Heard)}");
                }
                All.ForEach(guest => guest.Client.Poll());
            }
        }
    }
}
