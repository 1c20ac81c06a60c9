using System;

namespace Stemcall.Internal
{
    /// <summary>Whether and when to log in again after the player has ended. It belongs to the thread that
    /// polls.</summary>
    internal sealed class ReconnectPolicy
    {
        private const int FirstDelayMillis = 500;
        private const int MaxDelayMillis = 15000;

        /// <summary>After a player has lasted so long, the delays start again from the first.</summary>
        private const int StableMillis = 10000;

        private readonly Random jitter = new Random(Guid.NewGuid().GetHashCode());
        private int ceilingMillis = FirstDelayMillis;
        private long? readyAt;

        /// <summary>Never a kick, a ban, another login or a refused token.</summary>
        public static bool Retries(Code code)
        {
            return code == Code.Unavailable || code == Code.NotFound || code == Code.Shutdown ||
                   code == Code.SlowReader || code == Code.Timeout || code == Code.RateLimited;
        }

        public void OnReady(long now) => readyAt = now;

        public int NextDelayMillis(long now)
        {
            if (now - readyAt >= StableMillis)
            {
                ceilingMillis = FirstDelayMillis;
            }
            readyAt = null;
            int delay = jitter.Next(ceilingMillis / 2, ceilingMillis + 1);
            ceilingMillis = Math.Min(ceilingMillis * 2, MaxDelayMillis);
            return delay;
        }
    }
}
