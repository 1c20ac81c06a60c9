using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Threading;
using Stemcall;
using static FakeHost;

/// <summary>Logging in again, and staying logged in through a pause.</summary>
static class Reconnect
{
    public static void AGuestLogsInAgainAfterARestartWithItsAccount(FakeHost host)
    {
        host.Client.Options.Token = "";
        host.Client.Options.Reconnect = true;
        host.Client.Ready += player => host.Events.Add("ready");
        host.Client.Vanished += gone => host.Events.Add("vanish " + gone.Id);
        host.Client.Connect();
        host.Deliver(Greeting());
        byte[] hello = host.Sent()[0];
        Player old = host.Client.Player;
        host.Spawn(1, "Pawn");
        host.Spawn(2, "Pawn");
        var open = old.ServerCall.Add(1, 1);
        host.Deliver(Frame(9, (byte)Code.Shutdown, "restart"));
        Expect.Failed(Code.Timeout, open);
        Expect.Failed(Code.Unavailable, old.ServerCall.Add(1, 1));
        host.PollAt(249);
        Expect.Equal("1 False", $"{host.Pipes.Count} {host.Client.Online}");
        host.PollAt(500);
        host.Deliver(Greeting());
        Expect.Equal(new[] { hello }, host.Sent());
        Expect.True(hello.Length > 50 && host.Client.Player != old && host.Client.Online);
        Expect.Equal("ready, vanish 2, vanish 1, reconnecting Shutdown, ready", host.Events);
    }

    public static void DelaysDoubleUntilAPlayerLasts(FakeHost host)
    {
        var delays = new List<int>();
        host.Client.Options.Reconnect = true;
        host.Client.Reconnecting += (code, reason, delay) => delays.Add(delay);
        host.Arrive();
        for (int attempt = 0; attempt < 7; attempt++)
        {
            host.Deliver(Frame(9, (byte)Code.Unavailable, ""));
            host.PollAt(host.Now + delays.Last());
        }
        host.Deliver(Greeting());
        host.PollAt(host.Now + 10000);
        host.Deliver(Frame(9, (byte)Code.Shutdown, ""));
        int[] ceilings = { 500, 1000, 2000, 4000, 8000, 15000, 15000, 500 };
        Expect.Equal(ceilings,
                     delays.Zip(ceilings, (delay, most) => delay >= most / 2 && delay <= most ? most : delay));
        host.Events.Clear();
        host.Client.Close();
        host.PollAt(host.Now + 500);
        Expect.Equal("closed Shutdown 8", $"{host.Events.Single()} {host.Pipes.Count}");
    }

    public static void ItNeverFollowsAKickAnotherLoginOrLeaving(FakeHost unused)
    {
        foreach (Code code in new[] { Code.Refused, Code.Replaced, Code.Unauthenticated, Code.Protocol, Code.Shutdown })
        {
            var host = new FakeHost();
            host.Client.Options.Reconnect = true;
            host.Arrive();
            if (code == Code.Shutdown)
            {
                host.Client.Close();
            }
            host.Deliver(Frame(9, (byte)code, ""));
            host.PollAt(60000);
            Expect.Equal($"closed {code} 1", $"{host.Events.Single()} {host.Pipes.Count}");
        }
    }

    public static void AGameThatSleptFiveMinutesLogsInWhenItWakes(FakeHost host)
    {
        host.Client.Options.Reconnect = true;
        host.Arrive();
        host.PollAt(300000);
        host.PollAt(300000);
        host.Deliver(Frame(9, (byte)Code.NotFound, ""));
        host.PollAt(300500);
        host.Deliver(Greeting());
        Expect.Equal("lost, reconnecting NotFound", host.Events);
        Expect.True(host.Client.Online);
    }

    public static void APauseIsNotTakenForARoundTrip(FakeHost host)
    {
        host.Arrive();
        host.Now = 60000;
        host.Deliver(Frame(8, host.LastPing), Frame(7, 1000L));
        Expect.Equal(new[] { Frame(10, 2L) }, host.Sent());
        host.Now = 60100;
        host.Deliver(Frame(8, host.LastPing), Frame(7, 61050L));
        Expect.Equal("100 61100", $"{host.Client.Ping} {host.Client.ServerTime}");
    }

    public static void APausedGameGoesOnPinging(FakeHost unused)
    {
        var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        using (var client = new Client("tcp://" + listener.LocalEndpoint, new ClientOptions { Resume = false }))
        {
            client.Connect();
            client.Poll();
            Socket socket = listener.AcceptSocket();
            byte[] welcome = Frame(2, 7L, false, "", 0L, 4096, 40, 0, 0, "ann", 0);
            socket.Send(Bytes((byte)welcome.Length, welcome));
            Expect.True(SpinWait.SpinUntil(
                () =>
                {
                    client.Poll();
                    return client.Online;
                },
                30000));
            socket.ReceiveTimeout = 30000;
            string twoPings = BitConverter.ToString(Bytes((byte)9, Frame(7, 0L), (byte)9, Frame(7, 0L)));
            var received = new List<byte>();
            for (var next = new byte[1]; !BitConverter.ToString(received.ToArray()).EndsWith(twoPings);
                 received.Add(next[0]))
            {
                Expect.Equal(1, socket.Receive(next));
            }
            socket.Close();
        }
        listener.Stop();
    }
}
