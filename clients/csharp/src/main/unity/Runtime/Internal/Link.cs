using System;

namespace Stemcall.Internal
{
    /// <summary>One transport, with its unsent bytes and its frames. It belongs to the thread that polls.</summary>
    internal sealed class Link
    {
        private const int ChunkBytes = 32 << 10;
        private const int MaxSizeDigits = 4;

        private readonly ByteQueue inbound = new ByteQueue();
        private readonly ByteQueue outbound = new ByteQueue();
        private readonly ITransport transport;

        public Link(Func<ITransport> open)
        {
            try
            {
                transport = open();
            }
            catch (Exception e)
            {
                Lose(e);
            }
        }

        /// <summary>Why the transport failed; null while it works.</summary>
        public string Fault { get; private set; }

        /// <summary>Null if the transport is the application's own, which only the polling thread may call.</summary>
        public KeepAliveTransport KeepAlive => transport as KeepAliveTransport;

        public int UnsentBytes => outbound.Count;

        public void Write(ArraySegment<byte> frames) => outbound.Append(frames.Array, frames.Offset, frames.Count);

        public void Drop() => Fault = Fault ?? "the client dropped the connection";

        public void Flush()
        {
            try
            {
                for (int sent = 1; sent > 0 && outbound.Count > 0 && Fault == null; outbound.Drop(sent))
                {
                    sent = transport.Send(outbound.Bytes, outbound.Start, outbound.Count);
                }
            }
            catch (Exception e)
            {
                Lose(e);
            }
        }

        /// <summary>Says how many bytes it read. It reads on after a failed send: a Close may be waiting.</summary>
        public int Fill()
        {
            inbound.Reserve(ChunkBytes);
            try
            {
                int count = transport?.Receive(inbound.Bytes, inbound.End, ChunkBytes) ?? 0;
                inbound.Commit(count);
                return count;
            }
            catch (Exception e)
            {
                Lose(e);
                return 0;
            }
        }

        /// <summary>Points the reader at the next whole frame, from its kind on, until the next Fill.</summary>
        public bool NextFrame(Reader reader, long maxFrameBytes)
        {
            int size = 0;
            int digits = 0;
            for (bool more = true; more; digits++)
            {
                if (digits == MaxSizeDigits)
                {
                    throw new StemcallException(Code.Protocol, "a frame's size has more than four bytes");
                }
                if (digits == inbound.Count)
                {
                    return false;
                }
                byte digit = inbound.Bytes[inbound.Start + digits];
                size |= (digit & 0x7f) << (7 * digits);
                more = digit >= 0x80;
            }
            if (size > maxFrameBytes)
            {
                throw new StemcallException(Code.TooLarge, "a frame of " + size + " bytes is over " + maxFrameBytes);
            }
            if (inbound.Count < digits + size)
            {
                return false;
            }
            reader.Reset(inbound.Bytes, inbound.Start + digits, size);
            inbound.Drop(digits + size);
            return true;
        }

        public void Dispose()
        {
            try
            {
                transport?.Dispose();
            }
            catch (Exception e)
            {
                Lose(e);
            }
        }

        private void Lose(Exception cause) => Fault = Fault ?? cause.GetBaseException().Message;
    }
}
