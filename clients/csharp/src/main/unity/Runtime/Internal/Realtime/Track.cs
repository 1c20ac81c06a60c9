using System;
using System.Collections.Generic;

namespace Stemcall.Internal
{
    /// <summary>The recent values of one smoothed property. It belongs to the thread that polls.</summary>
    internal sealed class Track
    {
        private const int MaxSamples = 256;
        private const double MinRestMillis = 250;

        private readonly List<Sample> samples = new List<Sample>(16);
        private readonly Timeline timeline;
        private readonly Blend blend;
        private double lastGap;

        public Track(Timeline timeline, Blend blend, Lanes value)
        {
            this.timeline = timeline;
            this.blend = blend;
            samples.Add(new Sample { Time = timeline.Latest, Value = value });
        }

        public void Add(Lanes value, bool jumped)
        {
            double time = timeline.Latest;
            Sample last = samples[samples.Count - 1];
            double gap = time - last.Time;
            if (jumped)
            {
                samples.Add(new Sample { Time = time, Value = last.Value });
            }
            else if (gap == 0)
            {
                samples.RemoveAt(samples.Count - 1);
            }
            else
            {
                bool rested = gap > Timeline.MaxGap || gap > Math.Max(MinRestMillis, 2 * lastGap);
                lastGap = gap > Timeline.MaxGap ? 0 : gap;
                if (!rested)
                {
                    timeline.OnUpdateAfter(gap);
                }
                // The move starts when the rest ended, and never before what has been shown already.
                double start = Math.Max(rested ? time - timeline.Interval : last.Time, timeline.Shown());
                if (last.Time < start && start < time)
                {
                    samples.Add(new Sample { Time = start, Value = last.Value });
                }
            }
            samples.Add(new Sample { Time = time, Value = value });
            DropPast(timeline.Shown());
        }

        /// <summary>It never extrapolates.</summary>
        public Lanes Read()
        {
            double shown = timeline.Shown();
            DropPast(shown);
            Sample from = samples[0];
            if (samples.Count == 1 || shown <= from.Time)
            {
                return from.Value;
            }
            return blend.Between(from.Value, samples[1].Value, (shown - from.Time) / (samples[1].Time - from.Time));
        }

        private void DropPast(double shown)
        {
            while (samples.Count > MaxSamples || (samples.Count > 1 && samples[1].Time <= shown))
            {
                samples.RemoveAt(0);
            }
        }

        private struct Sample
        {
            public double Time;
            public Lanes Value;
        }
    }
}
