using System;

namespace Stemcall.Internal
{
    /// <summary>Estimates the round trip and the host's clock from Pings, in milliseconds. It belongs to the thread
    /// that polls.</summary>
    internal sealed class HostClock
    {
        private const int PingEveryMillis = 2000;
        private const double Smoothing = 8;
        private const double MaxDriftMillis = 1000;

        private readonly ClientOptions options;
        private bool wanted = Game.Contract.HasProperties;
        private long nextPingAt;
        private ulong lastPing;
        private long? sentAt;
        private long? lastRoundTrip;
        private double? roundTrip;
        private double? offset;

        public HostClock(ClientOptions options)
        {
            this.options = options;
        }

        public double RoundTrip
        {
            get {
                wanted = true;
                return roundTrip ?? 0;
            }
        }

        public double Now
        {
            get {
                wanted = true;
                return options.Clock() + offset ?? DateTimeOffset.UtcNow.ToUnixTimeMilliseconds();
            }
        }

        /// <summary>Whether this is the first Poll after a pause.</summary>
        public bool Waking { get; private set; }

        public void PingSoon() => nextPingAt = long.MinValue;

        /// <summary>What arrived during a pause has waited for an unknown time, so it measures nothing.</summary>
        public void OnPoll(bool afterPause)
        {
            Waking = afterPause;
            if (afterPause)
            {
                sentAt = lastRoundTrip = null;
                PingSoon();
            }
        }

        /// <summary>The bytes of a Ping that is due now, or 0 for none.</summary>
        public ulong TakeDuePing()
        {
            long now = options.Clock();
            if (!wanted || now < nextPingAt)
            {
                return 0;
            }
            sentAt = now;
            nextPingAt = now + PingEveryMillis;
            return ++lastPing;
        }

        public void OnPong(ulong ping)
        {
            if (ping == lastPing && sentAt != null)
            {
                lastRoundTrip = options.Clock() - sentAt;
                sentAt = null;
                roundTrip = roundTrip + (lastRoundTrip - roundTrip) / Smoothing ?? lastRoundTrip;
            }
        }

        public void OnHostPing(long hostMillis)
        {
            if (lastRoundTrip != null)
            {
                double sample = hostMillis + lastRoundTrip.Value / 2.0 - options.Clock();
                bool near = offset != null && Math.Abs(sample - offset.Value) <= MaxDriftMillis;
                offset = near ? offset + (sample - offset) / Smoothing : sample;
            }
        }
    }
}
