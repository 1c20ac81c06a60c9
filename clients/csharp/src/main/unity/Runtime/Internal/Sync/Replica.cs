using System;

namespace Stemcall.Internal
{
    /// <summary>What the runtime keeps for one object, and what generated code reads. It belongs to the thread that
    /// polls.</summary>
    internal sealed class Replica
    {
        public readonly WorldObject Object;
        public readonly Slot[] Slots;

        private readonly Session session;

        public Replica(Session session, KindTable table)
        {
            this.session = session;
            Table = table;
            Object = table.Create();
            Object.SyncReplica = this;
            Slots = Array.ConvertAll(table.Declared?.Properties ?? Array.Empty<PropertyInfo>(), each => each.NewSlot());
        }

        public KindTable Table { get; set; }

        public long Handle { get; set; }

        /// <summary>Higher for an object that appeared later.</summary>
        public long Order { get; set; }

        /// <summary>Whether its next values follow a teleport.</summary>
        public bool Jumped { get; set; }

        /// <summary>Null unless it is controlled.</summary>
        public Prediction Prediction { get; set; }

        public void Publish(Slot slot)
        {
            slot.Publish();
            slot.Track?.Add(slot.PublishedLanes, Jumped);
        }

        public T Get<T>(int index) => At<T>(index).Value;

        public T Smooth<T>(int index) => At<T>(index).FromLanes(SmoothLanes(index));

        public double SmoothInteger(int index) => SmoothLanes(index).X;

        public T Predicted<T>(int index)
        {
            if (Prediction == null)
            {
                return Get<T>(index);
            }
            return Prediction.Corrects(index) ? At<T>(index).FromLanes(Prediction.Corrected(index))
                                              : GetState<T>(index);
        }

        public T GetState<T>(int index) => At<T>(index).GetPredicted(session.Copier);

        public void SetState<T>(int index, T value) => At<T>(index).SetPredicted(value);

        public Writer BeginInput(CallInfo call) => session.Outgoing.BeginInput(call, Object.Id);

        /// <param name="call">an Input call</param>
        /// <param name="sample">calls <see cref="BeginInput"/> and writes the arguments, or gives null while
        /// idle</param> <param name="simulate">reads the arguments, and changes the state</param>
        public IDisposable Control(CallInfo call, Func<Writer> sample, Action<Reader> simulate)
        {
            return session.Controls.Start(this, call, sample, simulate);
        }

        private Slot<T> At<T>(int index) => (Slot<T>)Slots[index];

        private Lanes SmoothLanes(int index)
        {
            session.Timeline.Smoothing = true;
            if (Prediction != null)
            {
                return Prediction.Smooth(index);
            }
            Slot slot = Slots[index];
            slot.Track = slot.Track ?? new Track(session.Timeline, slot.Blend, slot.PublishedLanes);
            return slot.Track.Read();
        }
    }
}
