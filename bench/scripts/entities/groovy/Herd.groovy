///@ Entity Walker
///@ Property Walker Vector2 Position Sync Viewers
///@ Property Walker Vector2 Heading
///@ RemoteCall Server Spawn(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Server Iterate(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Server Index(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Server Plain(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Client Moved(int32 number, float32 x, float32 y, float32 z)
import groovy.transform.CompileStatic

/** The same handlers as in ../js. */
@CompileStatic
class Herd {
    final List<Mover> plain = []

    @ServerRemoteCall
    void Spawn(Player player, int number, float x, float y, float z) {
        for (int n = 0; n < number; n++) {
            Mover mover = new Mover(position: new Vector2(n + 0.5, 0.5), heading: new Vector2(0.25, 0.25))
            plain << mover
            Host.area('plain').spawn(Walker, [Position: mover.position, Heading: mover.heading])
        }
        player.ClientCall.Moved(number, x, y, z)
    }

    @ServerRemoteCall
    void Iterate(Player player, int number, float x, float y, float z) {
        long start = System.nanoTime()
        for (Entity entity : Host.area('plain').entities) {
            move((Walker) entity)
        }
        player.ClientCall.Moved((int) (System.nanoTime() - start), x, y, z)
    }

    @ServerRemoteCall
    void Index(Player player, int number, float x, float y, float z) {
        long start = System.nanoTime()
        Area area = Host.area('plain')
        for (int i = 0; i < area.entities.size(); i++) {
            move((Walker) area.entities[i])
        }
        player.ClientCall.Moved((int) (System.nanoTime() - start), x, y, z)
    }

    @ServerRemoteCall
    void Plain(Player player, int number, float x, float y, float z) {
        long start = System.nanoTime()
        for (Mover mover : plain) {
            mover.position = sum(mover.position, mover.heading)
        }
        player.ClientCall.Moved((int) (System.nanoTime() - start), x, y, z)
    }

    static void move(Walker walker) {
        walker.Position = sum(walker.Position, walker.Heading)
    }

    static Vector2 sum(Vector2 a, Vector2 b) {
        new Vector2(a.x + b.x, a.y + b.y)
    }
}

@CompileStatic
class Mover {
    Vector2 position
    Vector2 heading
}
