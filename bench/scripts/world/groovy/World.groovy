///@ Area Crowd
///@ Area Field ViewRadius 100
///@ Entity Exact
///@ Property Exact Vector2 Position Sync Viewers
///@ Property Exact Vector2 Velocity
///@ Entity Located Viewpoint
///@ Property Located Vector2 Position Sync Viewers Location Precision 0.015625
///@ Property Located Vector2 Velocity
///@ Timer MoveCrowd 50ms On Crowd
///@ Timer MoveField 50ms On Field
///@ RemoteCall Server Join(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Server Count(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Client Moved(int32 number, float32 x, float32 y, float32 z)
import groovy.transform.CompileStatic

class World {
    final int side = Host.settings.side as int
    final boolean near = Host.settings.near
    long seed = 1
    int ticks

    @On
    void areaCreated(Area area) {
        Host.settings.walkers.times { int index ->
            // Spawning a continent in one step would pass timeouts.script_ms.
            if (index % 1000 == 999) {
                Host.await(Host.sleep(1))
            }
            Map position = [x: random() * side, y: random() * side]
            double angle = random() * 2 * Math.PI
            Map velocity = [x: Math.cos(angle) / 4, y: Math.sin(angle) / 4]
            area.spawn(near ? 'Located' : 'Exact', [Position: position, Velocity: velocity])
        }
    }

    @ServerRemoteCall
    void Join(Player player, int number, float x, float y, float z) {
        Area world = Host.area(near ? 'Field' : 'Crowd', 'world')
        Host.await(world.add(player))
        world.entities[number].owner = player
        player.ClientCall.Moved(number, x, y, z)
    }

    @ServerRemoteCall
    void Count(Player player, int number, float x, float y, float z) {
        player.ClientCall.Moved(ticks, x, y, z)
    }

    @OnTimer
    @CompileStatic
    void MoveCrowd(Crowd area) {
        for (Entity entity : area.entities) {
            Exact walker = (Exact) entity
            Vector2 by = walker.Velocity
            Vector2 to = ahead(walker.Position, by)
            if (to == null) walker.Velocity = new Vector2(-by.x, -by.y) else walker.Position = to
        }
        ticks++
    }

    @OnTimer
    @CompileStatic
    void MoveField(Field area) {
        for (Entity entity : area.entities) {
            Located walker = (Located) entity
            Vector2 by = walker.Velocity
            Vector2 to = ahead(walker.Position, by)
            if (to == null) walker.Velocity = new Vector2(-by.x, -by.y) else walker.Position = to
        }
        ticks++
    }

    /** Null at the edge of the world. */
    @CompileStatic
    private Vector2 ahead(Vector2 from, Vector2 by) {
        float x = (float) (from.x + by.x)
        float y = (float) (from.y + by.y)
        Math.min(x, y) < 0 || Math.max(x, y) > side ? null : new Vector2(x, y)
    }

    /** The same numbers as in walkers.js. */
    private double random() {
        seed = seed * 48271 % 2147483647
        seed / 2147483647d
    }
}
