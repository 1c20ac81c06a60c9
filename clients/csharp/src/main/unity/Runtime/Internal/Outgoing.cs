using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Stemcall.Internal
{
    /// <summary>The calls that this client makes, and its open requests. It belongs to the thread that polls.</summary>
    internal sealed class Outgoing
    {
        private readonly Connection connection;
        private readonly ClientOptions options;
        private readonly Action<string, StemcallException> failed;
        private readonly Writer writer = new Writer();
        private readonly Dictionary<uint, OpenRequest> open = new Dictionary<uint, OpenRequest>();
        private readonly Writer seenWriter = new Writer();
        private readonly Timeline timeline;
        private uint ticket;
        private long sequence;
        private uint? lastSeen;

        /// <summary>No open request expires before this.</summary>
        private long nextDeadline = long.MaxValue;

        public Outgoing(Connection connection, ClientOptions options, Timeline timeline,
                        Action<string, StemcallException> failed)
        {
            this.connection = connection;
            this.options = options;
            this.timeline = timeline;
            this.failed = failed;
        }

        public Writer Begin(CallInfo call, Route route)
        {
            writer.Begin(route.Audience != null ? FrameKind.Relay : call.Request ? FrameKind.Request : FrameKind.Call);
            writer.UInt32(call.Id);
            if (route.Audience != null)
            {
                writer.UInt8((byte)route.Audience.Value);
                writer.Ident(route.Receiver);
            }
            else if (call.Request)
            {
                do
                {
                    ticket = unchecked(ticket + 1);
                } while (ticket == 0 || open.ContainsKey(ticket));
                writer.UInt32(ticket);
            }
            return BeginArguments(call, route.Target);
        }

        public Writer BeginInput(CallInfo call, long target)
        {
            writer.Begin(FrameKind.Input).UInt32(call.Id);
            writer.UInt32(unchecked((uint)(sequence + 1)));
            return BeginArguments(call, target);
        }

        /// <summary>Gives the input's sequence number.</summary>
        public long SendInput(CallInfo call)
        {
            Send(call);
            return ++sequence;
        }

        /// <summary>After the client has closed it does nothing, as a host's send to a player who has left.</summary>
        public void Send(CallInfo call)
        {
            StemcallException obstacle = Obstacle(call);
            if (obstacle == null)
            {
                Transmit(call);
            }
            else if (!connection.IsClosed)
            {
                throw obstacle;
            }
        }

        public Task<T> Request<T>(CallInfo call, Func<Reader, T> readResult)
        {
            StemcallException obstacle = Obstacle(call);
            if (obstacle != null)
            {
                return Task.FromException<T>(obstacle);
            }
            long millis = call.TimeoutMillis != 0 ? call.TimeoutMillis : connection.Welcome.RequestMillis;
            long deadline = millis == 0 ? long.MaxValue : options.Clock() + millis;
            var request = new OpenRequest<T> { Call = call, Deadline = deadline, ReadResult = readResult };
            open.Add(ticket, request);
            nextDeadline = Math.Min(nextDeadline, deadline);
            request.Serial = Transmit(call);
            return request.Result.Task;
        }

        public void ReceiveReply(Reader body) => Take(body.UInt32())?.Answer(body);

        public void ReceiveFail(Reader body)
        {
            uint id = body.UInt32();
            uint failedTicket = body.UInt32();
            var error = new StemcallException((Code)body.UInt8(), body.Last(body.String()));
            if (failedTicket != 0)
            {
                Take(failedTicket)?.Fail(error);
            }
            else
            {
                failed(Game.Contract.Find(id)?.Name ?? "0x" + id.ToString("x8"), error);
            }
        }

        public void Expire()
        {
            long now = options.Clock();
            if (now >= nextDeadline)
            {
                FailThose(now, "got no answer in time");
            }
        }

        public void Abandon(string why) => FailThose(long.MaxValue, "was open when the client closed: " + why);

        private Writer BeginArguments(CallInfo call, long target)
        {
            if (call.Addressed)
            {
                writer.Ident(target);
            }
            return writer.BeginPayload(call.MaxCollectionSize);
        }

        /// <summary>A call to the server follows the time that the screen shows, if the host keeps a history.</summary>
        private long Transmit(CallInfo call)
        {
            uint? seen = Game.Contract.HasHistory && !call.Relayable ? timeline.Seen() : null;
            if (seen != null && seen != lastSeen)
            {
                lastSeen = seen;
                seenWriter.Begin(FrameKind.Seen).UInt32(seen.Value);
                connection.Enqueue(seenWriter);
            }
            return connection.Send(writer);
        }

        private void FailThose(long dueBy, string what)
        {
            // A task's continuation may make requests or close the client, so this walks a copy.
            foreach (uint due in open.Where(pair => pair.Value.Deadline <= dueBy).Select(pair => pair.Key).ToList())
            {
                OpenRequest request = Take(due);
                request?.Fail(
                    connection.Withdraw(request.Serial)
                        ? new StemcallException(Code.Unavailable, $"{request.Call.Name} was never sent, and {what}")
                        : new StemcallException(Code.Timeout, $"{request.Call.Name} {what}"));
            }
            nextDeadline = open.Count == 0 ? long.MaxValue : open.Values.Min(request => request.Deadline);
        }

        private OpenRequest Take(uint key)
        {
            return open.TryGetValue(key, out OpenRequest request) && open.Remove(key) ? request : null;
        }

        private StemcallException Obstacle(CallInfo call)
        {
            long limit = call.MaxBytesUnder(connection.Welcome.MaxPayloadBytes);
            if (writer.PayloadBytes > limit)
            {
                throw new ArgumentException(
                    $"{call.Name}'s arguments take {writer.PayloadBytes} bytes; the limit is {limit}");
            }
            if (connection.IsClosed)
            {
                return new StemcallException(Code.Unavailable, "the client has closed");
            }
            return connection.BufferedBytes < options.MaxBufferedBytes
                       ? null
                       : new StemcallException(Code.Unavailable, "the send buffer is full (MaxBufferedBytes)");
        }

        private abstract class OpenRequest
        {
            public CallInfo Call;
            public long Deadline;
            public long Serial;

            public abstract void Answer(Reader body);

            public abstract void Fail(StemcallException error);
        }

        private sealed class OpenRequest<T> : OpenRequest
        {
            public readonly TaskCompletionSource<T> Result = new TaskCompletionSource<T>();
            public Func<Reader, T> ReadResult;

            public override void Answer(Reader body)
            {
                try
                {
                    Result.SetResult(body.Last(ReadResult(body)));
                }
                catch (StemcallException broken)
                {
                    Fail(new StemcallException(broken.Code, Call.Name + "'s result: " + broken.Reason));
                }
            }

            public override void Fail(StemcallException error) => Result.SetException(error);
        }
    }
}
