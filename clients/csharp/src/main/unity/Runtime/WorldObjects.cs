using System;
using System.Collections.Generic;
using System.Linq;
using Stemcall.Internal;

namespace Stemcall
{
    /// <summary>A player, area or entity that this client sees. It belongs to the thread that polls.</summary>
    public abstract class WorldObject
    {
        internal WorldObject()
        {
        }

        /// <summary>The named property has a new value. Compare with nameof.</summary>
        public event Action<string> Changed;

        public event Action Vanished;

        public long Id { get; internal set; }

        /// <summary>The kind's declared name.</summary>
        public string Kind { get; internal set; }

        /// <summary>False once it has vanished. If it comes back into sight, it is a new object.</summary>
        public bool Alive { get; internal set; }

        internal World World { get; set; }

        internal Route Route => new Route(World.Outgoing, Id);

        internal Replica SyncReplica { get; set; }

        internal void OnChanged(Callbacks callbacks, string property) => callbacks.Raise(Changed, property);

        internal void OnVanished(Callbacks callbacks) => callbacks.Raise(Vanished);

        public override string ToString() => Kind + " " + Id;
    }

    /// <summary>A player. Its properties and calls are in the generated part.</summary>
    public sealed partial class Player : WorldObject
    {
        /// <summary>The areas in which this client knows the player to be.</summary>
        public IEnumerable<WorldArea> Areas =>
            World.Objects.Values.OfType<WorldArea>().Where(area => area.Members.Contains(this));
    }

    /// <summary>An area of any kind. One whose kind is newer than this client has just this class.</summary>
    public class WorldArea : WorldObject
    {
        internal readonly List<Player> Members = new List<Player>();
        internal readonly List<WorldEntity> Contents = new List<WorldEntity>();

        internal WorldArea()
        {
        }

        public string Name { get; internal set; }

        /// <summary>Every member of a Visible area; otherwise only this client's own player.</summary>
        public IReadOnlyList<Player> Players => Members;

        public IReadOnlyList<WorldEntity> Entities => Contents;
    }

    /// <summary>An entity of any kind. One whose kind is newer than this client has just this class.</summary>
    public class WorldEntity : WorldObject
    {
        internal WorldEntity()
        {
        }

        public WorldArea Area { get; internal set; }

        /// <summary>The owner's id, or 0 for none.</summary>
        public long OwnerId { get; internal set; }

        /// <summary>Null if there is no owner, or this client doesn't see it.</summary>
        public Player Owner => World.Find(OwnerId) as Player;
    }
}
