// Each arena has a door to its vault. A key keeps it open for a while, for everyone.
///@ Entity Door
///@ Property Door int32 OpenSeconds Sync Viewers
///@ RemoteRequest Server Unlock() -> void On Door AnyViewer MaxRate 2
///@ RemoteCall Client Unlocked(ident playerId) On Door
///@ Timer Swing 1s On Door
class Doors {
    static final int SECONDS_A_KEY = 10

    @On
    void areaCreated(Area area) {
        if (area.kind == 'Arena') {
            area.spawn('Door')
        }
    }

    /** Runs at the door's home, and asks the player's home for the key. */
    @ServerRemoteCall
    void Unlock(Player player, Door door) {
        if (!Host.await(player.NodeCall.Spend(Item.Key))) {
            throw new Refusal('You need a key.')
        }
        door.OpenSeconds += SECONDS_A_KEY
        door.ClientCall.Unlocked(player.id)
    }

    @OnTimer
    void Swing(Door door) {
        if (door.OpenSeconds > 0) {
            door.OpenSeconds -= 1
        }
    }

    @ClientRemoteCall
    void Unlocked(Door door, long playerId) {
        println "${Host.player(playerId)?.Nick} has opened the vault"
    }
}
