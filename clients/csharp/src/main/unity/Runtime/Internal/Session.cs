using System;

namespace Stemcall.Internal
{
    /// <summary>Everything that lasts for one login. It belongs to the thread that polls.</summary>
    internal sealed class Session
    {
        public readonly Timeline Timeline = new Timeline();
        public readonly Connection Connection;
        public readonly Outgoing Outgoing;
        public readonly World World;
        public readonly Controls Controls;
        public readonly ValueCopier Copier;

        private readonly HStrings hstrings = new HStrings(Game.Contract.HStrings);
        private readonly Incoming incoming;

        public Session(Client client, Func<ITransport> openTransport, HostClock clock, Callbacks callbacks)
        {
            Connection = new Connection(openTransport, client, clock, hstrings, Receive);
            Outgoing = new Outgoing(Connection, client.Options, Timeline, client.Report);
            World = new World(this, client, hstrings);
            Controls = new Controls(this, client.Options, callbacks, hstrings);
            Copier = new ValueCopier(hstrings);
            incoming = new Incoming(Connection, World, client.Handlers, callbacks, client.Report);
        }

        public void Poll(long now)
        {
            Timeline.Now = now;
            Connection.Poll();
            Controls.Run(now);
            incoming.AnswerFinished();
            Outgoing.Expire();
            Connection.Flush();
        }

        private void Receive(FrameKind kind, Reader body)
        {
            switch (kind)
            {
            case FrameKind.Call:
            case FrameKind.Request:
            case FrameKind.Relayed:
                incoming.Receive(kind, body);
                break;
            case FrameKind.Reply:
                Outgoing.ReceiveReply(body);
                break;
            case FrameKind.Fail:
                Outgoing.ReceiveFail(body);
                break;
            case FrameKind.Intern:
                hstrings.Learn(body.Last(body.String()));
                break;
            case FrameKind.Time:
                Timeline.OnTime(body.Last(body.UInt32()));
                break;
            case FrameKind.Confirm:
                Controls.Confirm(body.Last(body.Varint()));
                break;
            default:
                World.Receive(kind, body);
                break;
            }
        }
    }
}
