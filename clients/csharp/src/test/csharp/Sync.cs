using System.Linq;
using Stemcall;
using Stemcall.Game;
using static FakeHost;

/// <summary>What the shared world frames and the real-time scenario leave to each language.</summary>
static class Sync
{
    public static void ARefreshKeepsMemberships(FakeHost host)
    {
        Player player = host.Arrive();
        byte[] cave = Frame(14, 8L, Hex("01 01"), "deep");
        host.Deliver(Frame(20, Hex("01 02"), "Cave"), cave, Frame(18, 8L, 7L, true), cave, Frame(14, 7L, Hex("05 00")));
        Expect.True(player == host.Client.Player);
        Expect.Equal("deep ann keeper", $"{player.Areas.Single().Name} {host.Client.Account} {host.Client.Roles[0]}");
    }

    public static void AnEntityMovesBetweenAreas(FakeHost host)
    {
        host.Arrive();
        host.Client.Placed += entity => host.Events.Add("placed " + entity);
        host.Deliver(Kind(1, "Room"), Frame(14, 8L, Hex("01 01"), "a"), Frame(14, 9L, Hex("02 01"), "b"),
                     Kind(2, "Crate"), Frame(14, 10L, Hex("03 02"), 8L, 99L), Frame(17, 10L, 9L, 99L));
        var crate = (Crate)host.Client.Objects[10];
        Expect.Equal("placed Crate 10", host.Events);
        Expect.Equal(new object[] { "b", crate, null, 99 },
                     new object[] { crate.Area.Name, crate.Area.Entities, crate.Owner, crate.OwnerId });
        Expect.Equal(0, ((Room)host.Client.Objects[8]).Entities.Count);
    }

    public static void APatchNeitherChangesNorUsesTheGamesArray(FakeHost host)
    {
        host.Arrive();
        var pawn = (Pawn)host.Spawn(1, "Pawn");
        host.Deliver(Frame(16, Hex("03 01 0d 00"), 2, 5, 6));
        int[] held = pawn.Trail;
        held[0] = 99;
        host.Deliver(Frame(16, Hex("03 01 08 01 01 01 01"), 7));
        Expect.Equal("99, 6", held);
        Expect.Equal("5, 7", pawn.Trail);
    }

    public static void AQuantizedStructHasALaneForEachFloat(FakeHost host)
    {
        host.Arrive();
        uint id = Id("Property Slot.Control:Control{Vector2{float32 x,float32 y} Blend,float64 Lanes}");
        host.Deliver(Frame(20, Hex("01 03"), "Slot", id, "Control", Hex("02 03"), 1.0, 10.0),
                     Frame(14, 9L, Hex("01 01"), 0L, 0L, Hex("00 04 04 05")));
        Control value = ((Slot)host.Client.Objects[9]).Control;
        Expect.True(value.Blend.x == 0.1f && value.Blend.y == 0.2f && value.Lanes == -0.3);
    }

    public static void AnIntegerIsSmoothedAndARotationTakesTheShortWay(FakeHost host)
    {
        host.Arrive();
        var slot = (Slot)host.Spawn(1, "Slot");
        host.Deliver(Frame(19, 0), Frame(16, Hex("03 03"), 0f, 0f, 0f, 1f));
        Expect.Equal("1 0", $"{slot.Smooth_.Internal.w} {slot.Smooth_.value}");
        host.Now = 50;
        host.Deliver(Frame(19, 50), Frame(16, Hex("03 03"), 0.8f, 0f, 0f, -0.6f, Hex("03 04 05")));
        host.PollAt(113);
        Quaternion half = slot.Smooth_.Internal;
        Expect.Equal(new[] { -43, 90, 243 },
                     new[] { half.x, half.w, slot.Smooth_.value }.Select(value => System.Math.Round(value * 100)));
    }

    public static void APredictionChangesOnlyItsOwnCopy(FakeHost host)
    {
        host.Arrive();
        var slot = (Slot)host.Spawn(1, "Slot");
        host.Deliver(Frame(16, Hex("03 02 09 00"), 1, 5));
        int[] reused = { 1 };
        var control = slot.Control_.Controller(
            (out int[] add, out string text, out bool flag, out Vector3 vector) =>
            {
                add = reused;
                text = "";
                vector = new Vector3();
                return flag = true;
            },
            (state, add, text, flag, vector) => state.Predicted[0].x += add[0]++);
        host.PollAt(0);
        reused[0] = 10;
        host.PollAt(100);
        host.Deliver(Frame(22, (byte)0));
        Expect.Equal("16, 5", new[] { slot.Predicted_.Predicted[0].x, slot.Predicted[0].x });
        control.Dispose();
        Expect.Equal("5 0", $"{slot.Predicted_.Predicted[0].x} {slot.Smooth_.Smooth + slot.Smooth_.value}");
    }

    public static void AControlEndsWithItsObjectOrAnException(FakeHost host)
    {
        host.Arrive();
        foreach (byte id in new byte[] { 1, 2, 3 })
        {
            ((Pawn)host.Spawn(id, "Pawn"))
                .Control.Walk(
                    (out Vector2 by) =>
                    {
                        by = new Vector2(id == 2 ? float.NaN : 1, 0);
                        return true;
                    },
                    (state, by) => state.Trail = id == 3 ? throw new System.FormatException() : state.Trail);
            if (id > 1)
            {
                Expect.Throws<System.SystemException>(host.Client.Poll);
            }
        }
        host.Deliver(Frame(15, 1L));
        host.PollAt(40);
        uint walk = Id("Server Pawn.Walk(Vector2{float32 x,float32 y} by)");
        Expect.Equal(new[] { Frame(23, walk, 1, 1L, 1f, 0f), Frame(23, walk, 2, 3L, 1f, 0f) }, host.Sent());
    }
}
