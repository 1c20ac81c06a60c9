using System.Collections.Generic;

namespace Stemcall.Internal
{
    /// <summary>
    /// Checks the values of a Change or an Appear and stages them, without touching what the application sees. It
    /// belongs to the thread that polls.
    /// </summary>
    internal sealed class StateDecoder
    {
        /// <summary>The last frame's values, in its order.</summary>
        public readonly List<Entry> Entries = new List<Entry>();

        private readonly Dictionary<long, KindTable> tables = new Dictionary<long, KindTable>();
        private readonly Dictionary<long, Replica> handles = new Dictionary<long, Replica>();
        private readonly Reader value;

        public StateDecoder(HStrings hstrings)
        {
            value = new Reader(hstrings);
        }

        public KindTable ReadKind(Reader body)
        {
            long number = body.Varint();
            return tables[number] = new KindTable(body);
        }

        public KindTable Table(long number)
        {
            Reader.RequireOfFrame(tables.TryGetValue(number, out KindTable table), "a kind's number is not bound");
            return table;
        }

        public void Bind(Replica replica, long handle)
        {
            Unbind(replica);
            replica.Handle = handle;
            handles[handle] = replica;
        }

        public void Unbind(Replica replica)
        {
            if (handles.TryGetValue(replica.Handle, out Replica holder) && holder == replica)
            {
                handles.Remove(replica.Handle);
            }
        }

        /// <summary>Properties that the frame doesn't list are zero.</summary>
        public void ReadAppear(Replica replica, Reader body)
        {
            Entries.Clear();
            foreach (Slot slot in replica.Slots)
            {
                slot.Reset();
            }
            while (body.Remaining > 0)
            {
                ReadValue(replica, body.Varint(), body);
            }
        }

        public void ReadChange(Reader body)
        {
            Entries.Clear();
            while (body.Remaining > 0)
            {
                long key = body.Varint();
                Reader.RequireOfFrame(handles.TryGetValue(key >> 1, out Replica replica), "a handle is not bound");
                ReadValue(replica, (key & 1) == 1 ? body.Varint() : 0, body);
            }
        }

        private void ReadValue(Replica replica, long index, Reader body)
        {
            Reader.RequireOfFrame(index < replica.Table.Columns.Count,
                                  "a property's index is out of range for its kind");
            Column column = replica.Table.Columns[(int)index];
            Slot slot = column.Slot < 0 ? null : replica.Slots[column.Slot];
            bool variable = column.Form == ValueForm.Variable;
            if (column.Form == ValueForm.Quantized)
            {
                column.ReadLanes(body, slot?.Counts);
                value.Reset(column.Lanes);
            }
            else
            {
                body.Slice(variable ? body.Varint() : column.FixedSize, value);
            }
            var entry = new Entry { Replica = replica };
            try
            {
                value.Argument(slot?.Info.Name);
                entry.Staged = slot != null && slot.Stage(value, variable) ? slot : null;
            }
            catch (StemcallException refused) when (refused.Code != Code.Protocol && column.Form != ValueForm.Quantized)
            {
                // A bad value costs only itself: it may be an enum's member that is newer than this client.
                slot.MarkStale();
                entry.Refused = refused;
            }
            Entries.Add(entry);
        }

        public struct Entry
        {
            public Replica Replica;

            /// <summary>Null if the value was skipped or refused.</summary>
            public Slot Staged;

            public StemcallException Refused;
        }
    }
}
