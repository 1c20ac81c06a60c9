using System;
using System.Collections.Generic;

namespace Stemcall.Internal
{
    /// <summary>
    /// One controlled object: the host's latest values with the unconfirmed inputs applied again, and the corrections
    /// that are fading out. It belongs to the thread that polls.
    /// </summary>
    internal sealed class Prediction
    {
        private const double FadeMillis = 100;

        private readonly List<Input> inputs = new List<Input>();

        /// <summary>The encoded arguments of the inputs, so that each replay gets them as the host did.</summary>
        private readonly ByteQueue payloads = new ByteQueue();
        private readonly Slot[] slots;
        private readonly Motion[] motions;
        private readonly Timeline timeline;
        private readonly Reader arguments;
        private readonly Callbacks callbacks;
        private double rebasedAt;
        private bool jumped;

        public Prediction(Slot[] slots, Timeline timeline, Reader arguments, Callbacks callbacks)
        {
            this.slots = slots;
            this.timeline = timeline;
            this.arguments = arguments;
            this.callbacks = callbacks;
            motions = new Motion[slots.Length];
            Array.ForEach(slots, slot => slot.Rewind());
        }

        /// <summary>How many controls run on the object.</summary>
        public int Controls { get; set; }

        public int Unconfirmed => inputs.Count;

        public bool Corrects(int index) => slots[index].Blend?.Additive == true;

        public Lanes Corrected(int index) => slots[index].PredictedLanes + Error(index);

        /// <summary>The last input's step is spread over its period, so that the value moves in every frame.</summary>
        public Lanes Smooth(int index)
        {
            Control mover = motions[index].Mover;
            double done = mover == null ? 1 : Math.Min(Math.Max((timeline.Now - mover.TickAt) / mover.Period, 0), 1);
            return Corrected(index) - motions[index].Step * (1 - done);
        }

        /// <summary>A control's period has ended.</summary>
        public void Rest(Control control)
        {
            for (int i = 0; i < motions.Length; i++)
            {
                if (motions[i].Mover == control)
                {
                    motions[i].Step = default(Lanes);
                }
            }
        }

        public void Apply(Control control, long sequence, ArraySegment<byte> payload)
        {
            inputs.Add(new Input { Sequence = sequence, Control = control, Size = payload.Count });
            payloads.Append(payload.Array, payload.Offset, payload.Count);
            RememberValues();
            Simulate(inputs[inputs.Count - 1], payloads.End - payload.Count);
            for (int i = 0; i < motions.Length; i++)
            {
                Lanes step = Moved(i);
                if (step.Length > 0)
                {
                    motions[i].Step = step;
                    motions[i].Mover = control;
                    motions[i].MaxError = Math.Max(motions[i].MaxError, step.Length * control.Call.InputRate / 2);
                }
            }
        }

        public void OnJump() => jumped = true;

        /// <summary>With inputs under way, it isn't known which of them the values include until the Confirm.</summary>
        public void OnChange()
        {
            if (inputs.Count == 0)
            {
                Rebase();
            }
        }

        public void Confirm(long sequence)
        {
            int confirmed = 0;
            for (; confirmed < inputs.Count && inputs[confirmed].Sequence <= sequence; confirmed++)
            {
                payloads.Drop(inputs[confirmed].Size);
            }
            inputs.RemoveRange(0, confirmed);
            Rebase();
        }

        private void Rebase()
        {
            RememberValues();
            foreach (Slot slot in slots)
            {
                slot.Rewind();
            }
            int offset = payloads.Start;
            foreach (Input input in inputs)
            {
                Simulate(input, offset);
                offset += input.Size;
            }
            for (int i = 0; i < motions.Length; i++)
            {
                motions[i].Error = Error(i) - Moved(i);
                if (jumped || !(motions[i].Error.Length <= motions[i].MaxError))
                {
                    motions[i].Error = motions[i].Step = default(Lanes);
                }
            }
            rebasedAt = timeline.Now;
            jumped = false;
        }

        private void Simulate(Input input, int offset)
        {
            try
            {
                input.Control.Simulate(arguments.Reset(payloads.Bytes, offset, input.Size));
            }
            catch (Exception thrown)
            {
                input.Control.Dispose();
                callbacks.Hold(thrown);
            }
        }

        private void RememberValues()
        {
            for (int i = 0; i < motions.Length; i++)
            {
                motions[i].Before = Corrects(i) ? slots[i].PredictedLanes : default(Lanes);
            }
        }

        private Lanes Moved(int index) => Corrects(index) ? slots[index].PredictedLanes - motions[index].Before
                                                          : default(Lanes);

        private Lanes Error(int index) => motions[index].Error
                                          * Math.Exp(Math.Min(0, rebasedAt - timeline.Now) / FadeMillis);

        private struct Input
        {
            public long Sequence;
            public Control Control;
            public int Size;
        }

        private struct Motion
        {
            public Lanes Before;
            public Lanes Step;

            /// <summary>The control that made the step.</summary>
            public Control Mover;
            public Lanes Error;

            /// <summary>Half a second at the highest speed so far. A larger correction is not smoothed.</summary>
            public double MaxError;
        }
    }
}
