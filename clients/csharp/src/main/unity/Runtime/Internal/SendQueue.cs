using System;
using System.Collections.Generic;

namespace Stemcall.Internal
{
    /// <summary>
    /// The counted frames that wait for a link, and the sent ones that no Ack covers yet. It belongs to the thread that
    /// polls.
    /// </summary>
    internal sealed class SendQueue
    {
        private readonly FrameQueue waiting = new FrameQueue();
        private readonly HashSet<long> withdrawn = new HashSet<long>();
        private FrameQueue unacknowledged = new FrameQueue();
        private long lastAdded;
        private long lastSent;
        private long lastAcknowledged;
        private ulong acknowledgedCount;

        public int Bytes => waiting.Bytes + unacknowledged.Bytes;

        public bool HasWaiting => waiting.Count > 0;

        /// <summary>Gives the frame's serial number, for <see cref="Withdraw"/>.</summary>
        public long Add(ArraySegment<byte> frame)
        {
            waiting.Add(++lastAdded, frame);
            return lastAdded;
        }

        /// <summary>From now on the frame is neither sent nor sent again. Says whether it never left.</summary>
        public bool Withdraw(long serial)
        {
            if (serial > lastAcknowledged)
            {
                withdrawn.Add(serial);
            }
            return serial > lastSent;
        }

        /// <param name="link">gets waiting frames until it holds maxBytes</param>
        /// <param name="maxBytes">the last frame may go past it</param>
        /// <param name="keep">whether the host will acknowledge them</param>
        public void Send(Link link, int maxBytes, bool keep)
        {
            while (HasWaiting && link.UnsentBytes < maxBytes)
            {
                ArraySegment<byte> frame = waiting.Take(out lastSent);
                lastAcknowledged = keep ? lastAcknowledged : lastSent;
                if (!withdrawn.Remove(lastSent))
                {
                    link.Write(frame);
                    if (keep)
                    {
                        unacknowledged.Add(lastSent, frame);
                    }
                }
            }
        }

        /// <summary>The host counts what arrives, so it doesn't miss a withdrawn frame that it never got.</summary>
        public void Resend(Link link)
        {
            FrameQueue old = unacknowledged;
            unacknowledged = new FrameQueue();
            while (old.Count > 0)
            {
                ArraySegment<byte> frame = old.Take(out long serial);
                if (!withdrawn.Remove(serial))
                {
                    link.Write(frame);
                    unacknowledged.Add(serial, frame);
                }
            }
        }

        public void Acknowledge(ulong count)
        {
            if (count < acknowledgedCount || count > acknowledgedCount + (ulong)unacknowledged.Count)
            {
                throw new StemcallException(Code.Protocol, "the host acknowledged an invalid number of frames");
            }
            for (; acknowledgedCount < count; acknowledgedCount++)
            {
                unacknowledged.Take(out lastAcknowledged);
                withdrawn.Remove(lastAcknowledged);
            }
        }

        private sealed class FrameQueue
        {
            private readonly ByteQueue bytes = new ByteQueue();
            private readonly Queue<int> sizes = new Queue<int>();
            private readonly Queue<long> serials = new Queue<long>();

            public int Count => sizes.Count;

            public int Bytes => bytes.Count;

            public void Add(long serial, ArraySegment<byte> frame)
            {
                bytes.Append(frame.Array, frame.Offset, frame.Count);
                sizes.Enqueue(frame.Count);
                serials.Enqueue(serial);
            }

            /// <summary>The oldest frame, which is valid until the next Add.</summary>
            public ArraySegment<byte> Take(out long serial)
            {
                serial = serials.Dequeue();
                var frame = new ArraySegment<byte>(bytes.Bytes, bytes.Start, sizes.Dequeue());
                bytes.Drop(frame.Count);
                return frame;
            }
        }
    }
}
