using System;

namespace Stemcall.Internal
{
    internal enum Family : byte
    {
        Player = 1,
        Area = 2,
        Entity = 3
    }

    /// <summary>A declared kind of object.</summary>
    internal sealed class KindInfo
    {
        public Family Family;
        public Func<WorldObject> Create;
        public PropertyInfo[] Properties;
    }

    /// <summary>A declared, synced property.</summary>
    internal abstract class PropertyInfo
    {
        public readonly uint Id;

        /// <summary>As declared, with its kind: Player.Gold.</summary>
        public readonly string Name;

        /// <summary>Its name in C#.</summary>
        public readonly string Member;

        /// <summary>Whether only the owner is told the value.</summary>
        public readonly bool Owned;

        /// <summary>How many floats make up the type; 0 if it holds anything else.</summary>
        public readonly int Floats;

        protected PropertyInfo(uint id, string name, string member, bool owned, int floats)
        {
            Id = id;
            Name = name;
            Member = member;
            Owned = owned;
            Floats = floats;
        }

        public abstract Slot NewSlot();
    }

    internal sealed class PropertyInfo<T> : PropertyInfo
    {
        public readonly Func<T> Zero;
        public readonly Func<Reader, T> Read;
        public readonly Action<Writer, T> Write;

        /// <summary>Null unless it is an array or a dictionary.</summary>
        public readonly Patcher<T> Patcher;

        /// <summary>Null if it can't be smoothed.</summary>
        public readonly Blend<T> Blend;

        public PropertyInfo(uint id, string name, string member, bool owned, int floats, Func<T> zero,
                            Func<Reader, T> read, Action<Writer, T> write, Patcher<T> patcher, Blend<T> blend)
            : base(id, name, member, owned, floats)
        {
            Zero = zero;
            Read = read;
            Write = write;
            Patcher = patcher;
            Blend = blend;
        }

        public override Slot NewSlot() => new Slot<T>(this);
    }
}
