using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using Stemcall;

/// <summary>A transport of the user's own and a clock, both driven by the test from one thread.</summary>
sealed class FakeHost
{
    public readonly Client Client;
    public readonly List<string> Events = new List<string>();
    public readonly List<Pipe> Pipes = new List<Pipe>();
    public long Now;
    public byte[] LastPing;

    public FakeHost()
    {
        Client = new Client(Open, new ClientOptions { Token = "token", Clock = () => Now });
        Client.Failed += (name, error) => Events.Add($"failed {name} {error.Code}");
        Client.Closed += (code, reason) => Events.Add($"closed {code}");
        Client.Reconnecting += (code, reason, delay) => Events.Add($"reconnecting {code}");
        Client.LinkChanged += online => Events.Add(online ? "resumed" : "lost");
    }

    public Pipe Last => Pipes[Pipes.Count - 1];

    /// <summary>The bytes of each part as the wire has them; a byte array goes as it is.</summary>
    public static byte[] Bytes(params object[] parts)
    {
        var stream = new MemoryStream();
        var writer = new BinaryWriter(stream);
        foreach (object part in parts)
        {
            if (part is string text)
            {
                writer.Write(Encoding.UTF8.GetByteCount(text));
                writer.Write(Encoding.UTF8.GetBytes(text));
            }
            else
            {
                typeof(BinaryWriter).GetMethod("Write", new[] { part.GetType() }).Invoke(writer, new[] { part });
            }
        }
        return stream.ToArray();
    }

    public static byte[] Frame(byte kind, params object[] parts) => Bytes(kind, Bytes(parts));

    public static byte[] Hex(string text)
    {
        string digits = text.Replace(" ", "");
        return Enumerable.Range(0, digits.Length / 2)
            .Select(i => Convert.ToByte(digits.Substring(2 * i, 2), 16))
            .ToArray();
    }

    /// <summary>The kind as this client declares it, from a file that EngineClientSuite writes.</summary>
    public static byte[] Kind(byte number, string name) => Frame(20, number, File.ReadAllBytes(name + ".kind"));

    public static uint Id(string signature)
    {
        uint crc = ~0u;
        foreach (byte part in Encoding.UTF8.GetBytes(signature))
        {
            crc ^= part;
            for (int bit = 0; bit < 8; bit++)
            {
                crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
            }
        }
        return ~crc;
    }

    /// <summary>Player 7, with a ceiling of 4096 bytes, 30 s of idle time, 60 s to resume and 5 s for a
    /// request.</summary>
    public static byte[] Welcome(bool resumed, long received)
    {
        return Frame(2, 7L, resumed, "secret", received, 4096, 30000, 60000, 5000, "ann", 1, "keeper", "later");
    }

    public static byte[][] Greeting() => new[] { Welcome(false, 0), Kind(0, "Player"), Frame(14, 7L, Hex("00 00")) };

    public Player Arrive()
    {
        var arrival = Client.Connect();
        Deliver(Greeting());
        Expect.Equal(new[] { Frame(1, (byte)2, (byte)1, "token") }, Sent());
        return arrival.Result;
    }

    /// <summary>An entity of the own player, whose id is also its handle and its kind's number.</summary>
    public WorldObject Spawn(byte id, string kind)
    {
        Deliver(Kind(id, kind), Frame(14, (long)id, id, id, 0L, 7L));
        return Client.Objects[id];
    }

    public void Deliver(params byte[][] frames)
    {
        Array.ForEach(frames, Last.Queue);
        Client.Poll();
    }

    public void PollAt(long millis)
    {
        Now = millis;
        Client.Poll();
    }

    /// <summary>The frames that the latest transport has taken since the last look, without sizes and Pings.</summary>
    public List<byte[]> Sent()
    {
        var frames = new List<byte[]>();
        while (Last.Written.Count > 0)
        {
            int size = 0;
            for (int shift = 0, digit = 0x80; digit >= 0x80; shift += 7)
            {
                digit = Last.Written.Dequeue();
                size |= (digit & 0x7f) << shift;
            }
            frames.Add(Enumerable.Range(0, size).Select(i => Last.Written.Dequeue()).ToArray());
        }
        LastPing = frames.FindLast(frame => frame[0] == 7)?.Skip(1).ToArray() ?? LastPing;
        return frames.FindAll(frame => frame[0] != 7);
    }

    ITransport Open()
    {
        Pipes.Add(new Pipe());
        return Last;
    }

    /// <summary>It moves one byte at a time, so every frame is split everywhere.</summary>
    public sealed class Pipe : ITransport
    {
        public readonly Queue<byte> Unread = new Queue<byte>();
        public readonly Queue<byte> Written = new Queue<byte>();
        public bool Broken;
        public bool Full;
        public bool Disposed;

        readonly Thread owner = Thread.CurrentThread;

        public void Queue(byte[] frame)
        {
            int size = frame.Length;
            for (; size >= 0x80; size >>= 7)
            {
                Unread.Enqueue((byte)(size & 0x7f | 0x80));
            }
            Unread.Enqueue((byte)size);
            foreach (byte part in frame)
            {
                Unread.Enqueue(part);
            }
        }

        public int Send(byte[] buffer, int offset, int count)
        {
            Check(Broken);
            if (Full)
            {
                return 0;
            }
            Written.Enqueue(buffer[offset]);
            return 1;
        }

        public int Receive(byte[] buffer, int offset, int count)
        {
            Check(Broken && Unread.Count == 0);
            if (Unread.Count == 0)
            {
                return 0;
            }
            buffer[offset] = Unread.Dequeue();
            return 1;
        }

        public void Dispose() => Disposed = true;

        void Check(bool broken)
        {
            if (Thread.CurrentThread != owner)
            {
                Environment.FailFast("the transport was called from another thread");
            }
            if (broken)
            {
                throw new IOException("cut");
            }
        }
    }
}
