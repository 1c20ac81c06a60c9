using System;
using System.Collections.Generic;

namespace Stemcall.Internal
{
    /// <summary>Samples and sends the inputs of every controlled object. It belongs to the thread that polls.</summary>
    internal sealed class Controls
    {
        /// <summary>After a longer stall, the missed inputs are skipped rather than sent in a burst.</summary>
        private const double MaxCatchUpMillis = 100;
        private const int MaxUnconfirmedSeconds = 2;

        /// <summary>Stopped ones are removed between runs, because the application may stop one during a run.</summary>
        private readonly List<Control> all = new List<Control>();
        private readonly Session session;
        private readonly ClientOptions options;
        private readonly Callbacks callbacks;
        private readonly Reader arguments;

        public Controls(Session session, ClientOptions options, Callbacks callbacks, HStrings hstrings)
        {
            this.session = session;
            this.options = options;
            this.callbacks = callbacks;
            arguments = new Reader(hstrings);
        }

        public IDisposable Start(Replica replica, CallInfo call, Func<Writer> sample, Action<Reader> simulate)
        {
            var control = new Control { Replica = replica, Call = call, Sample = sample, Simulate = simulate,
                                        DueAt = options.Clock() };
            if (replica.Object.Alive && !session.Connection.IsClosed)
            {
                replica.Prediction =
                    replica.Prediction ?? new Prediction(replica.Slots, session.Timeline, arguments, callbacks);
                control.Attach();
                all.FindLast(old => old.Replica == replica && old.Call == call)?.Dispose();
                all.Add(control);
            }
            return control;
        }

        /// <param name="replica">null for those of every object</param>
        public void StopAll(Replica replica)
        {
            foreach (Control control in all)
            {
                if (replica == null || control.Replica == replica)
                {
                    control.Dispose();
                }
            }
        }

        public void Run(double now)
        {
            all.RemoveAll(control => !control.Running);
            for (int i = 0; i < all.Count; i++)
            {
                Control control = all[i];
                if (now - control.DueAt > MaxCatchUpMillis + control.Period)
                {
                    control.DueAt = now;
                }
                while (control.Running && control.DueAt <= now)
                {
                    control.TickAt = control.DueAt;
                    control.DueAt += control.Period;
                    Tick(control, control.Replica.Prediction);
                }
            }
        }

        public void Confirm(long sequence)
        {
            for (int i = 0; i < all.Count; i++)
            {
                all[i].Replica.Prediction?.Confirm(sequence);
            }
        }

        private void Tick(Control control, Prediction prediction)
        {
            prediction.Rest(control);
            if (!session.Connection.Online || prediction.Unconfirmed >= MaxUnconfirmedSeconds * control.Call.InputRate)
            {
                return;
            }
            try
            {
                Writer input = control.Sample();
                if (input != null && control.Running)
                {
                    prediction.Apply(control, session.Outgoing.SendInput(control.Call), input.Payload);
                }
            }
            catch (Exception thrown)
            {
                control.Dispose();
                callbacks.Hold(thrown);
            }
        }
    }

    /// <summary>One Input call of one object. Disposing it stops it.</summary>
    internal sealed class Control : IDisposable
    {
        public Replica Replica;
        public CallInfo Call;
        public Func<Writer> Sample;
        public Action<Reader> Simulate;
        public double DueAt;
        public double TickAt;

        public bool Running { get; private set; }

        public double Period => 1000.0 / Call.InputRate;

        public void Attach()
        {
            Running = true;
            Replica.Prediction.Controls++;
        }

        public void Dispose()
        {
            if (Running && --Replica.Prediction.Controls == 0)
            {
                Replica.Prediction = null;
            }
            Running = false;
        }
    }
}
