using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;

namespace Stemcall.Internal
{
    /// <summary>
    /// Runs the application's code, and holds its exceptions back until the client's state is whole again. It belongs
    /// to the thread that polls.
    /// </summary>
    internal sealed class Callbacks
    {
        private readonly List<Exception> held = new List<Exception>();

        public void Raise(Action action)
        {
            try
            {
                action?.Invoke();
            }
            catch (Exception e)
            {
                Hold(e);
            }
        }

        public void Raise<A>(Action<A> action, A value)
        {
            try
            {
                action?.Invoke(value);
            }
            catch (Exception e)
            {
                Hold(e);
            }
        }

        public void Raise<A, B>(Action<A, B> action, A first, B second)
        {
            try
            {
                action?.Invoke(first, second);
            }
            catch (Exception e)
            {
                Hold(e);
            }
        }

        public void Hold(Exception error) => held.Add(error);

        public void Rethrow()
        {
            if (held.Count > 0)
            {
                Exception error = held.Count == 1 ? held[0] : new AggregateException(held);
                held.Clear();
                ExceptionDispatchInfo.Capture(error).Throw();
            }
        }
    }
}
