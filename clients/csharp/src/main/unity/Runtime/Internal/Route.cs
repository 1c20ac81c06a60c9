using System;
using System.Threading.Tasks;

namespace Stemcall.Internal
{
    /// <summary>Where the calls of one generated caller go: the addressed object, and a relay's audience.</summary>
    internal struct Route
    {
        public readonly long Target;
        public readonly Audience? Audience;
        public readonly long Receiver;

        private readonly Outgoing outgoing;

        public Route(Outgoing outgoing, long target, Audience? audience = null, long receiver = 0)
        {
            this.outgoing = outgoing;
            Target = target;
            Audience = audience;
            Receiver = receiver;
        }

        public Route Relay(Audience audience, long receiver)
        {
            if ((audience == Stemcall.Audience.SingleClient) != (receiver != 0))
            {
                throw new ArgumentException("SingleClient needs a player's id, and the other audiences don't take one",
                                            nameof(receiver));
            }
            return new Route(outgoing, Target, audience, receiver);
        }

        /// <summary>Gives the writer for the arguments. Send or Request comes next.</summary>
        public Writer Begin(CallInfo call) => outgoing.Begin(call, this);

        public void Send(CallInfo call) => outgoing.Send(call);

        public Task Request(CallInfo call) => outgoing.Request(call, reader => true);

        public Task<T> Request<T>(CallInfo call, Func<Reader, T> readResult) => outgoing.Request(call, readResult);
    }
}
