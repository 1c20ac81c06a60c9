using System;
using System.Linq;
using Stemcall;
using Stemcall.Game;
using static FakeHost;

/// <summary>A game's frame must leave no garbage.</summary>
static class Allocation
{
    const int Frames = 1000;

    public static void AFrameOfRealTimePlayAllocatesNothing(FakeHost host)
    {
        host.Arrive();
        var mine = (Pawn)host.Spawn(1, "Pawn");
        uint position = Id("Property Pawn.Position:Vector2{float32 x,float32 y}");
        host.Deliver(Frame(20, Hex("02 03"), "Pawn", position, "Position", Hex("02 02"), 1.0, 100.0),
                     Frame(14, 2L, Hex("02 02"), 0L, 0L));
        var theirs = (Pawn)host.Client.Objects[2];
        int changes = 0;
        host.Client.Changed += (changed, name) => changes++;
        theirs.Changed += name => changes++;
        mine.Control.Walk(
            (out Vector2 by) =>
            {
                by = new Vector2(1, 0);
                return true;
            },
            (state, by) => state.Position = new Vector2(state.Position.x + by.x, 0));
        byte[][][] arrivals = Enumerable.Range(0, 2 * Frames).Select(Arrivals).ToArray();
        long before = 0;
        float drawn = 0;
        for (int frame = 0; frame < arrivals.Length; frame++)
        {
            // The first half lets the buffers grow.
            before = frame == Frames ? GC.GetAllocatedBytesForCurrentThread() : before;
            foreach (byte[] each in arrivals[frame])
            {
                host.Last.Queue(each);
            }
            host.PollAt(frame * 20);
            drawn = mine.Smooth.Position.x + mine.Predicted.Position.y + theirs.Smooth.Position.y;
            host.Last.Written.Clear();
        }
        long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        Expect.Equal(0, allocated);
        Expect.Equal($"{3 * 2 * Frames} {2 * Frames - 1} True", $"{changes} {drawn} {host.Client.Online}");
        before = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(new object());
        Expect.True(GC.GetAllocatedBytesForCurrentThread() > before);
    }

    /// <summary>Time, a Change of both pawns, a Confirm and an Ack that lag by three inputs, and a Ping.</summary>
    static byte[][] Arrivals(int frame)
    {
        int confirmed = Math.Max(0, frame - 3);
        return new[] { Frame(19, frame * 20), Frame(16, (byte)2, (float)confirmed, 0f, Hex("04 04 00")),
                       Frame(22, (byte)(confirmed & 0x7f | 0x80), (byte)(confirmed >> 7)), Frame(10, 2L * confirmed),
                       Frame(7, 20L * frame) };
    }
}
