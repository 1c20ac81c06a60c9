using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Stemcall;
using Stemcall.Game;
using static FakeHost;

/// <summary>The rules that a well-behaved host never shows, or that need a clock.</summary>
static class Protocol
{
    static readonly uint Add = Id("Server Add(int32 a,int32 b)->int32");
    static readonly uint Buy = Id("Server Buy(int32 n)");
    static readonly uint Twice = Id("Client Twice(int32 n)->int32");
    static readonly uint Receipt = Id("Client Receipt(int32 n)");

    public static void CallbacksAndTimeoutsFireOnlyInPoll(FakeHost host)
    {
        Player player = host.Arrive();
        var threads = new List<Thread>();
        host.Client.Handlers.Receipt += n => threads.Add(Thread.CurrentThread);
        Func<Task<int>> add = async () =>
        {
            try
            {
                return await player.ServerCall.Add(1, 2);
            }
            finally
            {
                threads.Add(Thread.CurrentThread);
            }
        };
        Task<int> answered = add();
        Task<int> forgotten = add();
        host.Last.Queue(Frame(5, 1, 3));
        host.Last.Queue(Frame(3, Receipt, 1));
        host.Now = 5000;
        Thread.Sleep(50);
        Expect.Equal(0, threads.Count);
        host.Client.Poll();
        Expect.Equal(new[] { true, true, true }, threads.Select(thread => thread == Thread.CurrentThread));
        Expect.Equal(3, answered.Result);
        Expect.Failed(Code.Timeout, forgotten);
        host.Deliver(Frame(5, 2, 3));
        Expect.Equal("", host.Events);
    }

    public static void AHandlerThatEndsOnAnotherThreadIsAnsweredInPoll(FakeHost host)
    {
        var answer = new TaskCompletionSource<int>();
        host.Client.Handlers.Twice = n => answer.Task;
        host.Arrive();
        host.Deliver(Frame(4, Twice, 9, 4));
        Task.Run(() => answer.SetResult(8)).Wait();
        Expect.Equal(0, host.Sent().Count);
        host.Client.Poll();
        Expect.Equal(new[] { Frame(5, 9, 8) }, host.Sent());
    }

    public static void AHandlersExceptionLeavesPollAfterTheRestHaveRun(FakeHost host)
    {
        host.Client.Handlers.Twice = n => throw new InvalidOperationException("private");
        host.Client.Handlers.Receipt += n => host.Events.Add("receipt");
        host.Arrive();
        Expect.Throws<InvalidOperationException>(() => host.Deliver(Frame(4, Twice, 9, 4), Frame(3, Receipt, 1)));
        Expect.Equal("receipt", host.Events);
        Expect.Equal(new[] { Frame(6, Twice, 9, (byte)8, "the client's handler failed") }, host.Sent());
    }

    public static void BadCallsRunNoHandler(FakeHost host)
    {
        host.Client.Handlers.Receipt += n => host.Events.Add("receipt");
        host.Client.Handlers.Small += list => host.Events.Add("small");
        host.Client.Handlers.Pushed += (crate, by) => host.Events.Add("pushed");
        host.Arrive();
        uint small = Id("Client Small(int8[] list)");
        host.Deliver(Frame(3, Receipt, (short)1), Frame(3, Receipt, 1, true), Frame(13, Receipt, 8L, 1),
                     Frame(3, small, "abc"), Frame(3, small, "abcde"),
                     Frame(3, Id("Client Crate.Pushed(ident by)"), 7L, 7L), Frame(3, 1234), Frame(99, "later"),
                     Frame(3, small, "ab"));
        Expect.Equal("failed Receipt Malformed, failed Receipt Malformed, failed Small TooLarge, " +
                         "failed Small TooLarge, failed Pushed NotFound, small",
                     host.Events);
    }

    public static void EveryRequestIsAnswered(FakeHost host)
    {
        host.Arrive();
        host.Deliver(Frame(4, 1234, 1), Frame(4, Twice, 2, 4), Frame(4, Receipt, 3, 4));
        host.Client.Handlers.Twice = Task.FromResult;
        host.Deliver(Frame(4, Twice, 4, true));
        Expect.Equal("6 1 1, 6 2 1, 6 3 1, 6 4 3", host.Sent().Select(fail => $"{fail[0]} {fail[5]} {fail[9]}"));
    }

    public static void BadArgumentsAreNamedAndNothingIsSent(FakeHost host)
    {
        Player.ServerCaller server = host.Arrive().ServerCall;
        var endless = new Item();
        endless.inner = endless;
        Action[] sends = {
            () => server.EchoString(null),        () => server.EchoString("a\0"),
            () => server.EchoFloat32(float.NaN),  () => server.EchoIdent(-1),
            () => server.EchoFaction((Faction)9), () => server.EchoItem(endless),
            () => server.EchoAny(long.MaxValue),  () => server.EchoAny(new object()),
        };
        Expect.True(sends.All(send => Expect.Throws<ArgumentException>(send).ParamName == "value"));
        Expect.Throws<ArgumentException>(() => server.EchoUint8Array(new byte[4093]));
        Expect.Equal(0, host.Sent().Count);
        server.EchoUint8Array(new byte[4092]);
        server.EchoString("\ud83d");
        Expect.Equal(Bytes("\ufffd"), host.Sent() [1].Skip(9));
    }

    public static void AcksFollowPongsAndEvery64Frames(FakeHost host)
    {
        host.Arrive();
        host.Deliver(Frame(7, 42L));
        Expect.Equal(new[] { Frame(8, 42L), Frame(10, 2L) }, host.Sent());
        host.Deliver(Enumerable.Repeat(Frame(99), 63).ToArray());
        Expect.Equal(0, host.Sent().Count);
        host.Deliver(Frame(99));
        host.Deliver(Frame(99, new byte[16384]));
        Expect.Equal(new[] { Frame(10, 66L), Frame(10, 67L) }, host.Sent());
    }

    public static void AResumeSendsOnlyWhatTheHostLacks(FakeHost host)
    {
        Player.ServerCaller server = host.Arrive().ServerCall;
        server.Buy(1);
        server.Buy(2);
        server.Buy(3);
        host.Last.Queue(Frame(10, 1L));
        Array.ForEach(new byte[] { 9, 3, 0 }, host.Last.Unread.Enqueue);
        host.Last.Broken = true;
        host.Client.Poll();
        host.Client.Options.Token = "fresh";
        host.Client.Poll();
        server.Buy(4);
        Expect.Equal(new[] { Frame(1, (byte)2, (byte)3, "fresh", "secret", 2L) }, host.Sent());
        host.Deliver(Welcome(true, 2));
        Expect.Equal(new[] { Frame(3, Buy, 3), Frame(3, Buy, 4) }, host.Sent());
        Expect.Equal("lost, resumed", host.Events);
        Expect.True(host.Pipes[0].Disposed);
    }

    public static void ARequestThatTimesOutWhileTheLinkIsDownIsWithdrawn(FakeHost host)
    {
        Player.ServerCaller server = host.Arrive().ServerCall;
        Task<int> arrived = server.Add(1, 1);
        Task<int> lost = server.Add(2, 2);
        server.Buy(1);
        host.Client.DropLink();
        Task<int> unsent = server.Add(3, 3);
        host.PollAt(1000);
        host.PollAt(5000);
        Expect.Failed(Code.Timeout, arrived);
        Expect.Failed(Code.Timeout, lost);
        Expect.Failed(Code.Unavailable, unsent);
        server.Add(4, 4);
        host.Sent();
        host.Deliver(Welcome(true, 1));
        Expect.Equal(new[] { Frame(3, Buy, 1), Frame(4, Add, 4, 4, 4) }, host.Sent());
        host.Deliver(Frame(10, 3L));
        Expect.Equal("lost, resumed", host.Events);
    }

    public static void ARequestThatTimesOutBehindAFullSocketIsWithdrawn(FakeHost host)
    {
        Player.ServerCaller server = host.Arrive().ServerCall;
        host.Last.Full = true;
        server.Buy(1);
        Task<int> unsent = server.Add(1, 1);
        server.Buy(2);
        host.PollAt(5000);
        Expect.Failed(Code.Unavailable, unsent);
        host.Last.Full = false;
        host.Client.Poll();
        Expect.Equal(new[] { Frame(3, Buy, 1), Frame(3, Buy, 2) }, host.Sent());
    }

    public static void AttemptsBackOffUntilTheResumeTimeIsOver(FakeHost host)
    {
        host.Arrive();
        while (host.Events.Count < 2 && host.Now < 100000)
        {
            host.Last.Broken = true;
            host.PollAt(host.Now + 10);
        }
        Expect.Equal("lost, closed Unavailable", host.Events);
        Expect.True(host.Now >= 60000 && host.Now < 66000 && host.Pipes.Count > 12 && host.Pipes.Count < 36);
    }

    public static void SilenceIsALostLinkButAFrozenGameIsNot(FakeHost host)
    {
        host.Arrive();
        host.Last.Queue(Frame(7, 1L));
        host.PollAt(60000);
        host.PollAt(89999);
        Expect.Equal("", host.Events);
        host.PollAt(90000);
        Expect.Equal("lost", host.Events);
    }

    public static void WhatWaitsForTheHostHasALimit(FakeHost host)
    {
        host.Client.Options.MaxBufferedBytes = 20;
        Player.ServerCaller server = host.Arrive().ServerCall;
        server.Buy(1);
        server.Buy(2);
        Expect.Equal(Code.Unavailable, Expect.Throws<StemcallException>(() => server.Buy(3)).Code);
        host.Deliver(Frame(10, 2L));
        server.Buy(3);
        Expect.Equal(3, host.Sent().Count);
    }

    public static void ClosingSettlesEveryRequest(FakeHost host)
    {
        Player.ServerCaller server = host.Arrive().ServerCall;
        var open = Enumerable.Range(0, 10).Select(n => server.Add(n, n)).ToList();
        Expect.Equal(Frame(4, Add, 1, 0, 0), host.Sent()[0]);
        host.Client.Close();
        open.ForEach(request => Expect.Failed(Code.Timeout, request));
        Expect.Failed(Code.Unavailable, server.Add(1, 1));
        Expect.Equal(new[] { Frame(9, (byte)15, "the client left") }, host.Sent());
    }

    public static void ARefusedLoginIsNotRetried(FakeHost host)
    {
        Task<Player> arrival = host.Client.Connect();
        host.Last.Broken = true;
        host.Deliver(Frame(9, (byte)7, new string('x', 300)));
        host.PollAt(60000);
        Expect.Equal(300, Expect.Failed(Code.Refused, arrival).Reason.Length);
        Expect.Equal(1, host.Pipes.Count);
    }

    public static void AHugeFrameClosesBeforeItsBodyArrives(FakeHost host)
    {
        host.Arrive();
        Array.ForEach(new byte[] { 0xff, 0xff, 0xff, 0x7f }, host.Last.Unread.Enqueue);
        host.Client.Poll();
        Expect.Equal("closed TooLarge", host.Events);
    }

    public static void ABrokenFrameCloses(FakeHost host)
    {
        host.Arrive();
        host.Deliver(Frame(10, 5L));
        Expect.Equal("closed Protocol", host.Events);
    }

    public static void ARequestWithoutATicketCloses(FakeHost host)
    {
        host.Arrive();
        host.Deliver(Frame(4, Twice, 0, 4));
        Expect.Equal("closed Protocol", host.Events);
    }

    public static void AnAckThatGoesBackCloses(FakeHost host)
    {
        host.Arrive().ServerCall.Buy(1);
        host.Deliver(Frame(10, 1L), Frame(10, 0L));
        Expect.Equal("closed Protocol", host.Events);
    }

    public static void ALinkThatDropsAsSoonAsItIsBackKeepsItsBackoff(FakeHost host)
    {
        host.Arrive();
        host.Client.DropLink();
        host.PollAt(0);
        host.PollAt(0);
        host.Deliver(Welcome(true, 0));
        host.Client.DropLink();
        host.PollAt(0);
        host.PollAt(100);
        Expect.Equal(2, host.Pipes.Count);
        host.PollAt(250);
        Expect.Equal(3, host.Pipes.Count);
    }

    /// <summary>EngineClientSuite looks for the line.</summary>
    public static void AFailureThatNobodyListensToIsLogged(FakeHost host)
    {
        var pipe = new Pipe();
        pipe.Queue(Welcome(false, 0));
        pipe.Queue(Frame(6, Buy, 0, (byte)5, "unheard"));
        var client = new Client(() => pipe);
        client.Connect();
        client.Poll();
    }

    public static void AUrlWithoutASchemeIsNamed(FakeHost host)
    {
        Expect.True(Expect.Throws<ArgumentException>(() => new Client("127.0.0.1:7400")).Message.Contains("tcp://"));
    }

    public static void AFileKeepsAGuestsTokenAndAnotherFileIsLeftAlone(FakeHost host)
    {
        const string Kept = "new/guest.token";
        string token = Client.GuestToken(Kept);
        Expect.True(token != Client.GuestToken(Kept + "2"));
        File.WriteAllText(Kept, "\ufeff" + token + "\r\n");
        Expect.Equal(token, Client.GuestToken(Kept));
        File.WriteAllText(Kept, "a saved game");
        Expect.Throws<IOException>(() => Client.GuestToken(Kept));
        Expect.Equal("a saved game", File.ReadAllText(Kept));
    }
}
