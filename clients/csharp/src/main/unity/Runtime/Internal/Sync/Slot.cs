using System;

namespace Stemcall.Internal
{
    /// <summary>
    /// One property of one object. A new value is first staged, and published once its whole frame has been checked. It
    /// belongs to the thread that polls.
    /// </summary>
    internal abstract class Slot
    {
        protected Slot(PropertyInfo info)
        {
            Info = info;
        }

        public PropertyInfo Info { get; }

        /// <summary>What the next quantized value is added to.</summary>
        public long[] Counts { get; protected set; }

        /// <summary>Null until the property is read through Smooth.</summary>
        public Track Track { get; set; }

        /// <summary>Null if the property can't be smoothed.</summary>
        public abstract Blend Blend { get; }

        public abstract Lanes PublishedLanes { get; }

        public abstract Lanes PredictedLanes { get; }

        /// <summary>Stages the zero value.</summary>
        public abstract void Reset();

        /// <summary>Stages the value that fills the reader, as operations or whole. Says whether it did.</summary>
        public abstract bool Stage(Reader value, bool operations);

        /// <summary>After a value that this client refused: patches don't fit until the next whole value.</summary>
        public abstract void MarkStale();

        public abstract bool StagedDiffers(ValueCopier copier);

        public abstract void Publish();

        /// <summary>Starts the predicted value again from the published one.</summary>
        public abstract void Rewind();
    }

    internal sealed class Slot<T> : Slot
    {
        private static readonly bool Mutable = !typeof(T).IsValueType && typeof(T) != typeof(string);

        private readonly PropertyInfo<T> info;

        /// <summary>What patches apply to. The application gets a copy, so it may keep or change that.</summary>
        private T decoded;
        private T staged;
        private bool stale;
        private T predicted;
        private bool predictedIsShared;

        public Slot(PropertyInfo<T> info) : base(info)
        {
            this.info = info;
            Counts = info.Floats > 0 ? new long[info.Floats] : Array.Empty<long>();
            Reset();
            Value = staged;
        }

        public T Value { get; private set; }

        public override Blend Blend => info.Blend;

        public override Lanes PublishedLanes => info.Blend.ToLanes(Value);

        public override Lanes PredictedLanes => info.Blend.ToLanes(predicted);

        public T FromLanes(Lanes lanes) => info.Blend.FromLanes(lanes);

        public override void Reset()
        {
            Array.Clear(Counts, 0, Counts.Length);
            decoded = info.Zero();
            Accept();
        }

        public override bool Stage(Reader value, bool operations)
        {
            if (!operations)
            {
                decoded = value.Last(info.Read(value));
            }
            else if (stale)
            {
                if (!value.SkipIf((byte)PatchOp.Whole))
                {
                    return false;
                }
                decoded = info.Read(value);
            }
            while (value.Remaining > 0)
            {
                Apply((PatchOp)value.UInt8(), value);
            }
            Accept();
            return true;
        }

        public override void MarkStale() => stale = true;

        public override bool StagedDiffers(ValueCopier copier) => !stale && !copier.Same(info, Value, staged);

        public override void Publish() => Value = staged;

        public override void Rewind()
        {
            predicted = Value;
            predictedIsShared = Mutable;
        }

        /// <summary>A collection or a class is copied only now, so that a rewind costs nothing for those left
        /// alone.</summary>
        public T GetPredicted(ValueCopier copier)
        {
            if (predictedIsShared)
            {
                SetPredicted(copier.DeepCopy(info, predicted));
            }
            return predicted;
        }

        public void SetPredicted(T value)
        {
            predicted = value;
            predictedIsShared = false;
        }

        private void Apply(PatchOp op, Reader value)
        {
            if (op == PatchOp.Whole)
            {
                decoded = info.Read(value);
                return;
            }
            Reader.RequireOfFrame(info.Patcher != null && decoded != null,
                                  "a patch is not for an array or a dictionary");
            decoded = info.Patcher.Apply(decoded, op, value);
        }

        private void Accept()
        {
            stale = false;
            staged = info.Patcher != null && decoded != null ? info.Patcher.ShallowCopy(decoded) : decoded;
        }
    }
}
