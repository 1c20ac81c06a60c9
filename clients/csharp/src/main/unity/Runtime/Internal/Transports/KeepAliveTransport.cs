using System;
using System.Threading;

namespace Stemcall.Internal
{
    /// <summary>
    /// Sends a Ping from the thread pool while the game doesn't poll, so that the host keeps the player. It is its own
    /// lock.
    /// </summary>
    internal sealed class KeepAliveTransport : ITransport
    {
        private static readonly byte[] Ping = { 9, (byte)FrameKind.Ping, 0, 0, 0, 0, 0, 0, 0, 0 };

        private readonly ITransport inner;
        private Timer timer;
        private int periodMillis;
        private int maxPings;

        /// <summary>How often the timer has fired since the last poll.</summary>
        private int unpolledTicks;
        private int unsentPingBytes;

        /// <summary>The link offers whole frames, so a frame is open only if some of an offer was left.</summary>
        private bool insideFrame;
        private bool disposed;

        public KeepAliveTransport(ITransport inner)
        {
            this.inner = inner;
        }

        public void Start(long idleMillis, int forMillis)
        {
            // The first Ping comes after at most two periods.
            periodMillis = (int)Math.Max(1, idleMillis / 4);
            maxPings = forMillis / periodMillis;
            timer = idleMillis > 0 && maxPings > 0 ? new Timer(Tick, null, periodMillis, periodMillis) : null;
        }

        public int Send(byte[] buffer, int offset, int count)
        {
            lock (this)
            {
                if (!FinishPing())
                {
                    return 0;
                }
                int sent = inner.Send(buffer, offset, count);
                insideFrame = sent < count;
                return sent;
            }
        }

        public int Receive(byte[] buffer, int offset, int count)
        {
            lock (this)
            {
                if (unpolledTicks > maxPings)
                {
                    timer.Change(periodMillis, periodMillis);
                }
                unpolledTicks = 0;
                return inner.Receive(buffer, offset, count);
            }
        }

        public void Dispose()
        {
            lock (this)
            {
                disposed = true;
                timer?.Dispose();
                inner.Dispose();
            }
        }

        private bool FinishPing()
        {
            if (unsentPingBytes > 0)
            {
                unsentPingBytes -= inner.Send(Ping, Ping.Length - unsentPingBytes, unsentPingBytes);
            }
            return unsentPingBytes == 0;
        }

        private void Tick(object unused)
        {
            lock (this)
            {
                if (disposed || unpolledTicks++ == 0)
                {
                    return;
                }
                if (unpolledTicks > maxPings)
                {
                    timer.Change(Timeout.Infinite, Timeout.Infinite);
                }
                try
                {
                    if (!insideFrame && FinishPing())
                    {
                        unsentPingBytes = Ping.Length;
                        FinishPing();
                    }
                }
                catch (Exception)
                {
                    // The link is lost, which the next Poll finds out for itself.
                }
            }
        }
    }
}
