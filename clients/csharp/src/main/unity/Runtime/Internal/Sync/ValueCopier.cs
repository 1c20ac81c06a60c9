using System;

namespace Stemcall.Internal
{
    /// <summary>Copies and compares values of any declared type through their encoding. It belongs to the thread that
    /// polls.</summary>
    internal sealed class ValueCopier
    {
        private readonly Writer first = new Writer();
        private readonly Writer second = new Writer();
        private readonly Reader reader;

        public ValueCopier(HStrings hstrings)
        {
            reader = new Reader(hstrings);
        }

        public T DeepCopy<T>(PropertyInfo<T> property, T value)
        {
            ArraySegment<byte> bytes = Encode(first, property, value);
            return property.Read(reader.Reset(bytes.Array, bytes.Offset, bytes.Count));
        }

        public bool Same<T>(PropertyInfo<T> property, T held, T received)
        {
            try
            {
                ArraySegment<byte> a = Encode(first, property, held);
                ArraySegment<byte> b = Encode(second, property, received);
                bool same = a.Count == b.Count;
                for (int i = 0; same && i < a.Count; i++)
                {
                    same = a.Array[a.Offset + i] == b.Array[b.Offset + i];
                }
                return same;
            }
            catch (ArgumentException)
            {
                // The application has put something into its copy that the host can't have sent.
                return false;
            }
        }

        private static ArraySegment<byte> Encode<T>(Writer writer, PropertyInfo<T> property, T value)
        {
            property.Write(writer.Begin(FrameKind.Change), value);
            return writer.Payload;
        }
    }
}
