using System;
using System.Collections.Generic;

namespace Stemcall.Internal
{
    /// <summary>Applies the host's patches to one type of collection.</summary>
    internal abstract class Patcher<T>
    {
        /// <summary>Reads one operation's operands, and gives the patched collection, which may be the same
        /// one.</summary>
        public abstract T Apply(T collection, PatchOp op, Reader reader);

        public abstract T ShallowCopy(T collection);
    }

    internal sealed class ArrayPatcher<E> : Patcher<E[]>
    {
        private readonly long minElementBytes;
        private readonly Func<Reader, E> readElement;

        public ArrayPatcher(long minElementBytes, Func<Reader, E> readElement)
        {
            this.minElementBytes = minElementBytes;
            this.readElement = readElement;
        }

        public override E[] Apply(E[] old, PatchOp op, Reader reader)
        {
            Reader.RequireOfFrame(op == PatchOp.Splice, "an array's patch is not a splice");
            long index = reader.Varint();
            long removed = reader.Varint();
            long added = reader.Varint();
            Reader.RequireOfFrame(index + removed <= old.Length, "a splice is out of range");
            Reader.RequireOfFrame(added <= reader.Remaining / minElementBytes,
                                  "a splice adds more than its bytes hold");
            E[] patched = old;
            if (added != removed)
            {
                patched = new E[old.Length - removed + added];
                Array.Copy(old, patched, index);
                Array.Copy(old, index + removed, patched, index + added, old.Length - index - removed);
            }
            for (int i = 0; i < added; i++)
            {
                patched[index + i] = readElement(reader);
            }
            return patched;
        }

        public override E[] ShallowCopy(E[] collection) => (E[])collection.Clone();
    }

    internal sealed class DictionaryPatcher<K, V> : Patcher<Dictionary<K, V>>
    {
        private readonly Func<Reader, K> readKey;
        private readonly Func<Reader, V> readValue;

        public DictionaryPatcher(Func<Reader, K> readKey, Func<Reader, V> readValue)
        {
            this.readKey = readKey;
            this.readValue = readValue;
        }

        public override Dictionary<K, V> Apply(Dictionary<K, V> pairs, PatchOp op, Reader reader)
        {
            if (op == PatchOp.Put)
            {
                pairs[readKey(reader)] = readValue(reader);
                return pairs;
            }
            Reader.RequireOfFrame(op == PatchOp.Delete, "a dictionary's patch is neither a put nor a delete");
            do
            {
                Reader.RequireOfFrame(pairs.Remove(readKey(reader)), "a patch deletes a missing key");
            } while (reader.SkipIf((byte)PatchOp.Delete));
            // A Dictionary puts a new key where it last removed one. In a copy, it goes last.
            return ShallowCopy(pairs);
        }

        public override Dictionary<K, V> ShallowCopy(Dictionary<K, V> pairs) => new Dictionary<K, V>(pairs);
    }
}
