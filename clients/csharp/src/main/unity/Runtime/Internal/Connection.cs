using System;

namespace Stemcall.Internal
{
    /// <summary>
    /// One ordered stream of counted frames, over as many links as it takes: Hello, Ping, Ack, Close and resume. It
    /// belongs to the thread that polls.
    /// </summary>
    internal sealed class Connection
    {
        private const byte Version = 2;
        private const int CanResumeFlag = 1;
        private const int ResumingFlag = 2;
        private const int FrameAllowanceBytes = 32;

        /// <summary>The payload ceiling bounds each call, but an Appear holds many values.</summary>
        private const long MaxWorldFrameBytes = 32 << 20;

        /// <summary>So that a flood can't hold the game's frame forever.</summary>
        private const int MaxBytesPerPoll = 4 << 20;

        private const int BatchBytes = 32 << 10;
        private const int FirstBackoffMillis = 250;
        private const int MaxBackoffMillis = 5000;

        private readonly Func<ITransport> openTransport;
        private readonly ClientOptions options;
        private readonly Action<FrameKind, Reader> received;
        private readonly Client client;
        private readonly HostClock clock;
        private readonly Reader reader;
        private readonly Writer control = new Writer();
        private readonly SendQueue queue = new SendQueue();
        private readonly AckCounter acks = new AckCounter();
        private readonly Random jitter = new Random(Guid.NewGuid().GetHashCode());
        private State state;
        private Link link;
        private bool reading;
        private int backoffMillis;

        /// <summary>When the attempt fails, silence counts as loss, or the wait is over.</summary>
        private long stateDeadline;
        private long resumeDeadline;
        private long onlineSince;

        public Connection(Func<ITransport> openTransport, Client client, HostClock clock, HStrings hstrings,
                          Action<FrameKind, Reader> received)
        {
            this.openTransport = openTransport;
            this.client = client;
            this.clock = clock;
            this.received = received;
            options = client.Options;
            reader = new Reader(hstrings);
        }

        private enum State
        {
            New,
            Greeting,
            Online,
            BackingOff,
            Closed
        }

        /// <summary>The latest one; null before the first.</summary>
        public Welcome Welcome { get; private set; }

        public bool Online => state == State.Online;

        public bool IsClosed => state == State.Closed;

        public int BufferedBytes => queue.Bytes + (Resumable ? 0 : link?.UnsentBytes ?? 0);

        private bool Resumable => Welcome != null && Welcome.Secret.Length > 0;

        private long MaxFrameBytes =>
            Math.Max(MaxWorldFrameBytes, (Welcome?.MaxPayloadBytes ?? 0L) + FrameAllowanceBytes);

        public void Open()
        {
            if (state != State.New)
            {
                throw new InvalidOperationException(
                    "a client can connect only once; create a new client to connect again");
            }
            Greet();
        }

        /// <summary>
        /// Sends a counted frame now, or after the resume. Those from handlers go out together. It gives the frame's
        /// serial number.
        /// </summary>
        public long Send(Writer writer)
        {
            long serial = Enqueue(writer);
            if (!reading)
            {
                Flush();
            }
            return serial;
        }

        /// <summary>The frame goes out with the next one.</summary>
        public long Enqueue(Writer writer) => IsClosed ? 0 : queue.Add(writer.Finish());

        /// <summary>Stops a frame from being sent, or sent again. Says whether it never left the client.</summary>
        public bool Withdraw(long serial) => queue.Withdraw(serial);

        /// <summary>Frames stay in the queue, where they can be withdrawn, until the link has sent all before
        /// them.</summary>
        public void Flush()
        {
            link?.Flush();
            while (Online && queue.HasWaiting && link.Fault == null && link.UnsentBytes == 0)
            {
                queue.Send(link, BatchBytes, Resumable);
                link.Flush();
            }
        }

        public void DropLink()
        {
            if (Online)
            {
                link.Drop();
            }
        }

        public void Poll()
        {
            if (state == State.BackingOff && options.Clock() >= stateDeadline)
            {
                Greet();
            }
            if (link == null)
            {
                return;
            }
            link.Flush();
            // Reading comes before the deadline, so that a game that was paused finds what the host sent meanwhile.
            bool drained = Read();
            if (link != null && drained && (link.Fault != null || options.Clock() >= stateDeadline))
            {
                Lose(link.Fault ?? "the host stopped responding");
            }
            ulong ping = Online ? clock.TakeDuePing() : 0;
            if (ping != 0)
            {
                control.Begin(FrameKind.Ping).UInt64(ping);
                link.Write(control.Finish());
            }
        }

        public void Close(Code code, string reason)
        {
            if (Online && link.Fault == null)
            {
                queue.Send(link, int.MaxValue, Resumable);
            }
            if (link != null)
            {
                control.Begin(FrameKind.Close).UInt8((byte)code);
                control.String(reason);
                link.Write(control.Finish());
                link.Flush();
            }
            End(code, reason);
        }

        private void Greet()
        {
            bool resuming = Welcome != null;
            control.Begin(FrameKind.Hello).UInt8(Version);
            control.UInt8((byte)(resuming ? CanResumeFlag | ResumingFlag : options.Resume ? CanResumeFlag : 0));
            control.Argument(nameof(options.Token));
            control.String(client.Token);
            if (resuming)
            {
                control.String(Welcome.Secret);
                control.UInt64(acks.Report());
            }
            link = new Link(openTransport);
            link.Write(control.Finish());
            state = State.Greeting;
            stateDeadline = options.Clock() + options.ConnectTimeoutMillis;
        }

        /// <summary>Says whether it read all that there was.</summary>
        private bool Read()
        {
            reading = true;
            try
            {
                for (int total = 0; total < MaxBytesPerPoll;)
                {
                    int count = link?.Fill() ?? 0;
                    if (count == 0)
                    {
                        return true;
                    }
                    total += count;
                    while (link != null && link.NextFrame(reader, MaxFrameBytes))
                    {
                        Receive((FrameKind)reader.UInt8());
                    }
                    if (Online)
                    {
                        // The host keeps only a resumable client from hearing nothing.
                        bool watched = Resumable && Welcome.IdleMillis > 0;
                        stateDeadline = watched ? options.Clock() + Welcome.IdleMillis : long.MaxValue;
                    }
                }
            }
            catch (StemcallException broken)
            {
                Close(broken.Code == Code.TooLarge ? Code.TooLarge : Code.Protocol, broken.Reason);
            }
            finally
            {
                reading = false;
            }
            return false;
        }

        private void Receive(FrameKind kind)
        {
            if (kind == FrameKind.Close)
            {
                End((Code)reader.UInt8(), reader.String());
            }
            else if ((kind == FrameKind.Welcome) != (state == State.Greeting))
            {
                throw reader.Malformed("Welcome must come first, and once");
            }
            else if (kind == FrameKind.Welcome)
            {
                Arrive(new Welcome(reader));
            }
            else if (kind == FrameKind.Ping)
            {
                AnswerPing(reader.Last(reader.Int64()));
            }
            else if (kind == FrameKind.Pong)
            {
                clock.OnPong(reader.Last(reader.UInt64()));
            }
            else if (kind == FrameKind.Ack)
            {
                queue.Acknowledge(reader.Last(reader.UInt64()));
            }
            else if ((kind >= FrameKind.Call && kind <= FrameKind.Fail) || kind > FrameKind.Ack)
            {
                if (acks.Count(reader.Remaining))
                {
                    Ack();
                }
                received(kind, reader);
            }
        }

        private void Arrive(Welcome welcome)
        {
            bool resuming = Welcome != null;
            if (welcome.Resumed != resuming)
            {
                throw reader.Malformed("Welcome and Hello disagree about resuming");
            }
            Welcome = welcome;
            state = State.Online;
            onlineSince = options.Clock();
            clock.PingSoon();
            link.KeepAlive?.Start(welcome.IdleMillis, options.KeepAliveMillis);
            if (resuming)
            {
                queue.Acknowledge(welcome.Received);
                queue.Resend(link);
                client.OnLinkChanged(true);
            }
        }

        /// <summary>After a pause the Ack will do, since a late Pong would spoil the host's measure of the round
        /// trip.</summary>
        private void AnswerPing(long hostMillis)
        {
            clock.OnHostPing(hostMillis);
            if (!clock.Waking || !Resumable)
            {
                control.Begin(FrameKind.Pong).Int64(hostMillis);
                link.Write(control.Finish());
            }
            Ack();
        }

        private void Ack()
        {
            if (Resumable)
            {
                control.Begin(FrameKind.Ack).UInt64(acks.Report());
                link.Write(control.Finish());
            }
        }

        private void Lose(string why)
        {
            long now = options.Clock();
            bool wasOnline = Online;
            if (wasOnline)
            {
                resumeDeadline = now + Welcome.ResumeMillis;
                // A link that drops as soon as it is back keeps its backoff.
                backoffMillis = now - onlineSince > FirstBackoffMillis ? 0 : backoffMillis;
            }
            if (!Resumable || now >= resumeDeadline)
            {
                End(Code.Unavailable, (Welcome == null ? "could not connect: " : "the link was lost: ") + why);
                return;
            }
            Unlink(State.BackingOff);
            // Jitter keeps the clients of a whole host from coming back in step.
            stateDeadline = now + jitter.Next(backoffMillis / 2, backoffMillis + 1);
            backoffMillis = Math.Min(Math.Max(backoffMillis * 2, FirstBackoffMillis), MaxBackoffMillis);
            if (wasOnline)
            {
                client.OnLinkChanged(false);
            }
        }

        private void End(Code code, string reason)
        {
            if (!IsClosed)
            {
                Unlink(State.Closed);
                client.OnEnded(code, reason);
            }
        }

        private void Unlink(State next)
        {
            link?.Dispose();
            link = null;
            state = next;
        }
    }
}
