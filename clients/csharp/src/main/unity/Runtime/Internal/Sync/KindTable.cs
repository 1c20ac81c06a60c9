using System;
using System.Collections.Generic;

namespace Stemcall.Internal
{
    /// <summary>A Kind frame: how the host sends one kind's properties, matched with those that this client
    /// declares.</summary>
    internal sealed class KindTable
    {
        public readonly Family Family;
        public readonly string Name;
        public readonly List<Column> Columns = new List<Column>();

        /// <summary>Null if this client has no class for the kind.</summary>
        public readonly KindInfo Declared;

        /// <summary>Declared properties that the host doesn't have in that form.</summary>
        public readonly List<PropertyInfo> Missing;

        public KindTable(Reader body)
        {
            Family = (Family)body.UInt8();
            Reader.RequireOfFrame(Family >= Family.Player && Family <= Family.Entity,
                                  "a kind's family is not 1, 2 or 3");
            Name = body.String();
            KindInfo named = Game.Contract.Kind(Name);
            bool matches = named != null && named.Family == Family;
            Declared = matches ? named : Family == Family.Player ? Game.Contract.Kind(nameof(Player)) : null;
            Missing = new List<PropertyInfo>(named?.Properties ?? Array.Empty<PropertyInfo>());
            while (body.Remaining > 0)
            {
                uint id = body.UInt32();
                body.String();
                int slot = matches ? Array.FindIndex(named.Properties, property => property.Id == id) : -1;
                var column = new Column(body, slot);
                Columns.Add(column);
                if (slot >= 0)
                {
                    Missing.Remove(named.Properties[slot]);
                    Reader.RequireOfFrame(column.Form != ValueForm.Quantized ||
                                              column.Lanes.Length == named.Properties[slot].Floats,
                                          "a property's number of floats doesn't match its type");
                }
            }
        }

        public WorldObject Create() => Declared?.Create() ??
                                       (Family == Family.Area ? (WorldObject) new WorldArea() : new WorldEntity());
    }

    /// <summary>The form in which the host sends one property.</summary>
    internal sealed class Column
    {
        private const long MaxCount = 1L << 48;

        /// <summary>Its index among the declared properties; -1 if this client skips it.</summary>
        public readonly int Slot;

        public readonly ValueForm Form;
        public readonly long FixedSize;

        /// <summary>The floats of the quantized value that was read last.</summary>
        public readonly double[] Lanes;

        private readonly double multiplier;
        private readonly double divisor;

        public Column(Reader body, int slot)
        {
            Slot = slot;
            Form = (ValueForm)body.UInt8();
            Reader.RequireOfFrame(Form <= ValueForm.Quantized, "a property's form is not known");
            if (Form == ValueForm.Fixed)
            {
                FixedSize = body.Varint();
            }
            else if (Form == ValueForm.Quantized)
            {
                Lanes = new double[body.UInt8()];
                multiplier = body.Float64();
                divisor = body.Float64();
                Reader.RequireOfFrame(Lanes.Length > 0 && multiplier > 0 && divisor > 0, "a precision is not positive");
            }
        }

        /// <summary>Reads a quantized value into the counts and <see cref="Lanes"/>. With no counts, it skips
        /// it.</summary>
        public void ReadLanes(Reader body, long[] counts)
        {
            long first = body.Varint();
            bool absolute = (first & 1) == 1;
            for (int i = 0; i < Lanes.Length; i++)
            {
                long zigzag = i == 0 ? first >> 1 : body.Varint();
                if (counts != null)
                {
                    counts[i] = (absolute ? 0 : counts[i]) + (zigzag >> 1 ^ -(zigzag & 1));
                    Reader.RequireOfFrame(Math.Abs(counts[i]) <= MaxCount, "a quantized count is over 2^48");
                    Lanes[i] = counts[i] * multiplier / divisor;
                }
            }
        }
    }
}
