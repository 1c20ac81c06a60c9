using System.Collections.Generic;
using System.Linq;

namespace Stemcall.Internal
{
    /// <summary>
    /// The objects in sight. A frame is checked whole, then applied whole, and only then are its events raised. It
    /// belongs to the thread that polls.
    /// </summary>
    internal sealed class World
    {
        private readonly Dictionary<long, WorldObject> objects = new Dictionary<long, WorldObject>();
        private readonly HashSet<uint> outdated = new HashSet<uint>();
        private readonly List<Slot> changed = new List<Slot>();
        private readonly Session session;
        private readonly Client client;
        private readonly StateDecoder decoder;
        private long appearances;

        public World(Session session, Client client, HStrings hstrings)
        {
            this.session = session;
            this.client = client;
            decoder = new StateDecoder(hstrings);
        }

        public Outgoing Outgoing => session.Outgoing;

        public IReadOnlyDictionary<long, WorldObject> Objects => objects;

        private long PlayerId => session.Connection.Welcome.PlayerId;

        public WorldObject Find(long id) => objects.TryGetValue(id, out WorldObject found) ? found : null;

        /// <summary>Skips a kind of frame that it doesn't know, and one about an object that isn't in sight.</summary>
        public void Receive(FrameKind kind, Reader body)
        {
            switch (kind)
            {
            case FrameKind.Kind:
                ReportOutdated(decoder.ReadKind(body));
                break;
            case FrameKind.Appear:
                Appear(body);
                break;
            case FrameKind.Change:
                Change(body);
                break;
            case FrameKind.Vanish:
                Vanish(Find(body.Last(body.Ident())));
                break;
            case FrameKind.Jump:
                Jump(Find(body.Last(body.Ident()))?.SyncReplica);
                break;
            case FrameKind.Place:
                Place(Find(body.Ident()) as WorldEntity, body.Ident(), body.Last(body.Ident()));
                break;
            case FrameKind.Member:
                Member(Find(body.Ident()) as WorldArea, Find(body.Ident()) as Player, body.Last(body.Bool()));
                break;
            }
        }

        /// <summary>Everything but the own player vanishes, newest first.</summary>
        public void Clear()
        {
            var others = objects.Values.Where(each => each.Id != PlayerId);
            others.OrderByDescending(each => each.SyncReplica.Order).ToList().ForEach(Vanish);
        }

        private static void Jump(Replica replica)
        {
            if (replica != null)
            {
                replica.Jumped = true;
                replica.Prediction?.OnJump();
            }
        }

        private void ReportOutdated(KindTable table)
        {
            foreach (PropertyInfo property in table.Missing.Where(each => outdated.Add(each.Id)))
            {
                string reason =
                    $"the host declares {property.Name} differently, or not at all; generate the client again";
                client.Report(property.Name, new StemcallException(Code.Outdated, reason));
            }
        }

        private void Appear(Reader body)
        {
            long id = body.Ident();
            long handle = body.Varint();
            KindTable table = decoder.Table(body.Varint());
            string name = table.Family == Family.Area ? body.String() : null;
            long areaId = table.Family == Family.Entity ? body.Ident() : 0;
            long ownerId = table.Family == Family.Entity ? body.Ident() : 0;
            Replica known = Find(id)?.SyncReplica;
            Replica replica = known ?? new Replica(session, table) { Order = ++appearances };
            Reader.RequireOfFrame(replica.Table.Name == table.Name && replica.Table.Family == table.Family,
                                  "an object appears again with another kind");
            replica.Table = table;
            decoder.ReadAppear(replica, body);
            decoder.Bind(replica, handle);
            WorldObject subject = objects[id] = replica.Object;
            subject.World = this;
            subject.Id = id;
            subject.Kind = table.Name;
            subject.Alive = true;
            if (subject is WorldArea area)
            {
                area.Name = name;
            }
            bool moved = subject is WorldEntity entity && Move(entity, areaId, ownerId);
            changed.Clear();
            foreach (Slot slot in replica.Slots)
            {
                if (known == null || slot.StagedDiffers(session.Copier))
                {
                    changed.Add(slot);
                }
            }
            PublishChanged(replica);
            replica.Jumped = false;
            ReportRefused();
            if (known == null)
            {
                client.OnAppeared(subject);
            }
            else
            {
                RaiseChanged(subject, moved);
            }
        }

        private void Change(Reader body)
        {
            decoder.ReadChange(body);
            foreach (StateDecoder.Entry entry in decoder.Entries)
            {
                if (entry.Staged != null)
                {
                    entry.Replica.Publish(entry.Staged);
                }
            }
            foreach (StateDecoder.Entry entry in decoder.Entries)
            {
                entry.Replica.Jumped = false;
                entry.Replica.Prediction?.OnChange();
            }
            ReportRefused();
            foreach (StateDecoder.Entry entry in decoder.Entries)
            {
                if (entry.Staged != null)
                {
                    client.OnChanged(entry.Replica.Object, entry.Staged.Info.Member);
                }
            }
        }

        private void Vanish(WorldObject vanished)
        {
            if (vanished == null)
            {
                return;
            }
            objects.Remove(vanished.Id);
            decoder.Unbind(vanished.SyncReplica);
            session.Controls.StopAll(vanished.SyncReplica);
            vanished.Alive = false;
            if (vanished is WorldArea area)
            {
                area.Members.Clear();
            }
            else if (vanished is WorldEntity entity)
            {
                entity.Area?.Contents.Remove(entity);
            }
            else if (vanished is Player player)
            {
                foreach (WorldArea left in player.Areas)
                {
                    left.Members.Remove(player);
                }
            }
            client.OnVanished(vanished);
        }

        private void Place(WorldEntity entity, long areaId, long ownerId)
        {
            if (entity == null)
            {
                return;
            }
            bool lost = entity.OwnerId == PlayerId && ownerId != PlayerId;
            Move(entity, areaId, ownerId);
            changed.Clear();
            foreach (Slot slot in entity.SyncReplica.Slots)
            {
                if (lost && slot.Info.Owned)
                {
                    slot.Reset();
                    if (slot.StagedDiffers(session.Copier))
                    {
                        changed.Add(slot);
                    }
                }
            }
            PublishChanged(entity.SyncReplica);
            RaiseChanged(entity, true);
        }

        /// <summary>Says whether the area or the owner is new.</summary>
        private bool Move(WorldEntity entity, long areaId, long ownerId)
        {
            var area = Find(areaId) as WorldArea;
            bool moved = area != entity.Area || ownerId != entity.OwnerId;
            if (area != entity.Area)
            {
                entity.Area?.Contents.Remove(entity);
                entity.Area = area;
                area?.Contents.Add(entity);
            }
            entity.OwnerId = ownerId;
            return moved;
        }

        private void Member(WorldArea area, Player player, bool present)
        {
            if (area == null || player == null || area.Members.Contains(player) == present)
            {
                return;
            }
            if (present)
            {
                area.Members.Add(player);
            }
            else
            {
                area.Members.Remove(player);
            }
            client.OnMemberChanged(area, player, present);
        }

        private void PublishChanged(Replica replica)
        {
            foreach (Slot slot in changed)
            {
                replica.Publish(slot);
            }
            replica.Prediction?.OnChange();
        }

        private void RaiseChanged(WorldObject subject, bool placed)
        {
            if (placed)
            {
                client.OnPlaced((WorldEntity)subject);
            }
            foreach (Slot slot in changed)
            {
                client.OnChanged(subject, slot.Info.Member);
            }
        }

        private void ReportRefused()
        {
            foreach (StateDecoder.Entry entry in decoder.Entries)
            {
                if (entry.Refused != null)
                {
                    client.Report(entry.Replica.Table.Name, entry.Refused);
                }
            }
        }
    }
}
