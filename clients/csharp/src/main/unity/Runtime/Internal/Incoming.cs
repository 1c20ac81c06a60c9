using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Stemcall.Internal
{
    /// <summary>
    /// The calls that this client receives. Generated code reads each one's arguments, calls <see cref="Accept"/>, and
    /// runs its handler. It belongs to the thread that polls.
    /// </summary>
    internal sealed class Incoming
    {
        private readonly Connection connection;
        private readonly World world;
        private readonly Handlers handlers;
        private readonly Callbacks callbacks;
        private readonly Action<string, StemcallException> failed;
        private readonly Writer writer = new Writer();
        private readonly List<Running> running = new List<Running>();
        private uint ticket;
        private long target;

        /// <summary>Whether an exception is now the handler's, rather than a fault in the frame.</summary>
        private bool accepted;

        public Incoming(Connection connection, World world, Handlers handlers, Callbacks callbacks,
                        Action<string, StemcallException> failed)
        {
            this.connection = connection;
            this.world = world;
            this.handlers = handlers;
            this.callbacks = callbacks;
            this.failed = failed;
        }

        public CallInfo Call { get; private set; }

        /// <summary>The player who relayed the call, or 0 for the host.</summary>
        public long Sender { get; private set; }

        public void Receive(FrameKind kind, Reader body)
        {
            uint id = body.UInt32();
            bool request = kind == FrameKind.Request;
            ticket = request ? body.UInt32() : 0;
            Sender = kind == FrameKind.Relayed ? body.Ident() : 0;
            if (request && ticket == 0)
            {
                throw body.Malformed("a request's ticket is 0");
            }
            Call = Game.Contract.Find(id);
            accepted = false;
            try
            {
                bool known = Call != null && Call.Request == request && (kind != FrameKind.Relayed || Call.Relayable);
                if (!(known && Dispatch(body)) && request)
                {
                    Fail(id, ticket, Code.UnknownCall, "this client has no handler for the request");
                }
            }
            catch (StemcallException broken) when (!accepted)
            {
                if (request)
                {
                    Fail(id, ticket, broken.Code, broken.Reason);
                }
                failed(Call.Name, broken);
            }
            catch (Exception thrown)
            {
                HandlerThrew(id, ticket, thrown);
            }
        }

        public T Target<T>()
            where T : WorldObject
        {
            return world.Find(target) as T ??
                   throw new StemcallException(Code.NotFound, "the call's target is not visible to this client");
        }

        public void Accept(Reader body)
        {
            body.End();
            accepted = true;
        }

        public void Answer(Task task) => Watch(task, null);

        public void Answer<T>(Task<T> task, Action<Writer, T> write)
        {
            Watch(task, result => write(result, task.Result));
        }

        /// <summary>A handler's task may complete on any thread, so it is polled rather than continued.</summary>
        public void AnswerFinished()
        {
            int waiting = 0;
            for (int i = 0; i < running.Count; i++)
            {
                Running each = running[i];
                if (each.Task.IsCompleted)
                {
                    Reply(each);
                }
                else
                {
                    running[waiting++] = each;
                }
            }
            running.RemoveRange(waiting, running.Count - waiting);
        }

        private bool Dispatch(Reader body)
        {
            target = Call.Addressed ? body.Ident() : 0;
            long limit = Call.MaxBytesUnder(connection.Welcome.MaxPayloadBytes);
            if (body.Remaining > limit)
            {
                throw new StemcallException(Code.TooLarge, "the arguments are over " + limit + " bytes");
            }
            body.MaxCollectionSize = Call.MaxCollectionSize;
            return handlers.Dispatch(this, body);
        }

        private void Watch(Task task, Action<Writer> writeResult)
        {
            var started = new Running { Id = Call.Id, Ticket = ticket, Task = task, WriteResult = writeResult };
            if (task.IsCompleted)
            {
                Reply(started);
            }
            else
            {
                running.Add(started);
            }
        }

        private void Reply(Running finished)
        {
            try
            {
                finished.Task.GetAwaiter().GetResult();
                writer.Begin(FrameKind.Reply).UInt32(finished.Ticket);
                writer.Argument("result");
                writer.BeginPayload(0);
                finished.WriteResult?.Invoke(writer);
                if (writer.PayloadBytes > connection.Welcome.MaxPayloadBytes)
                {
                    throw writer.Bad("the result is over " + connection.Welcome.MaxPayloadBytes + " bytes");
                }
                connection.Send(writer);
            }
            catch (Exception thrown)
            {
                HandlerThrew(finished.Id, finished.Ticket, thrown);
            }
        }

        private void HandlerThrew(uint id, uint open, Exception thrown)
        {
            if (open != 0 && thrown is Refusal refusal)
            {
                Fail(id, open, Code.Refused, (refusal.Reason ?? "").Replace('\0', '\ufffd'));
                return;
            }
            if (open != 0)
            {
                Fail(id, open, Code.ScriptError, "the client's handler failed");
            }
            callbacks.Hold(thrown);
        }

        private void Fail(uint id, uint open, Code code, string reason)
        {
            writer.Begin(FrameKind.Fail).UInt32(id);
            writer.UInt32(open);
            writer.UInt8((byte)code);
            writer.String(reason);
            connection.Send(writer);
        }

        private struct Running
        {
            public uint Id;
            public uint Ticket;
            public Task Task;
            public Action<Writer> WriteResult;
        }
    }
}
