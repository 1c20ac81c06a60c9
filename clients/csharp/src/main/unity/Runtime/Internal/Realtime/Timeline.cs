using System;

namespace Stemcall.Internal
{
    /// <summary>
    /// The host's time as its frames date it, and the moment a little before that smoothed values show. All times are
    /// milliseconds. It belongs to the thread that polls.
    /// </summary>
    internal sealed class Timeline
    {
        /// <summary>A longer gap is a pause, or a step of the host's clock.</summary>
        public const double MaxGap = 1000;

        private const double FirstLag = 100;
        private const double Margin = 20;
        private const double MaxJitter = 250;
        private const double JitterMemory = 4000;

        /// <summary>By how much the shown time may run fast or slow while the lag adapts.</summary>
        private const double MaxSlew = 0.1;

        private bool started;
        private uint stamp;

        /// <summary>The highest recent difference between the local clock and a frame's time.</summary>
        private double peakTransit;
        private double lag;
        private double advancedTo;

        /// <summary>The local clock at the start of this Poll, so that all of a game's frame shows one
        /// moment.</summary>
        public double Now { get; set; }

        /// <summary>The time of the latest frames, counted from the first.</summary>
        public double Latest { get; private set; }

        /// <summary>The usual time between two updates of a moving value.</summary>
        public double Interval { get; private set; } = 50;

        /// <summary>Whether the application has ever read a smoothed value.</summary>
        public bool Smoothing { get; set; }

        public void OnTime(uint hostMillis)
        {
            if (!started)
            {
                started = true;
                stamp = hostMillis;
                peakTransit = advancedTo = Now;
                lag = Now + FirstLag;
                return;
            }
            int elapsed = unchecked((int)(hostMillis - stamp));
            if (elapsed < 0 && elapsed > -MaxGap)
            {
                return;
            }
            Advance();
            stamp = hostMillis;
            elapsed = Math.Max(elapsed, 0);
            Latest += elapsed;
            double transit = Now - Latest;
            double decayed = peakTransit + (transit - peakTransit) * Math.Min(1, elapsed / JitterMemory);
            peakTransit = Math.Min(Math.Max(decayed, transit), transit + MaxJitter);
        }

        /// <summary>The interval grows quickly and shrinks slowly, because too short a delay makes motion
        /// stutter.</summary>
        public void OnUpdateAfter(double gap) => Interval += (gap - Interval) / (gap > Interval ? 4 : 32);

        public double Shown()
        {
            if (!started)
            {
                return 0;
            }
            Advance();
            return advancedTo - lag;
        }

        /// <summary>The host's time that the screen shows, modulo 2^32; null before the first Time frame.</summary>
        public uint? Seen()
        {
            double ahead = Smoothing ? Math.Min(Shown() - Latest, MaxGap) : 0;
            return started ? unchecked((uint)(stamp + (long)Math.Floor(ahead))) : (uint?)null;
        }

        private void Advance()
        {
            double target = peakTransit + Interval + Margin;
            double step = MaxSlew * Math.Max(0, Now - advancedTo);
            advancedTo = Math.Max(Now, advancedTo);
            lag = lag - target > MaxGap ? target : lag + Math.Min(Math.Max(target - lag, -step), step);
        }
    }
}
