// A key opens a chest, which spills its coins for whoever is quickest.
///@ Entity Chest
///@ Property Chest Vector2 Position Sync Viewers Location
///@ Property Chest uint8 EmptySeconds Sync Viewers
///@ RemoteRequest Server Unlock() -> void On Avatar MaxRate 2
///@ Timer Refill 1s On Chest
class Chests {
    static final List SPOTS = [[x: 0, y: -9], [x: -40, y: 27], [x: 40, y: 27], [x: -40, y: -27], [x: 40, y: -27]]

    @On
    void areaCreated(Area arena) {
        SPOTS.each { arena.spawn('Chest', [Position: it]) }
    }

    @ServerRemoteCall
    void Unlock(Player player, Avatar avatar) {
        Inventory.take(player, Item.Key)
        Chest chest = avatar.area.near(avatar.Position, 4, Chest).find { it.EmptySeconds == 0 }
        if (!chest) {
            // This undoes the whole handler, so the player keeps the key.
            throw new Refusal('Stand beside a closed chest.')
        }
        chest.EmptySeconds = 60
        6.times {
            def spot = [x: chest.Position.x + 3 * Math.cos(it), y: chest.Position.y + 3 * Math.sin(it)]
            chest.area.spawn('Coin', [Position: spot, Worth: 8])
        }
    }

    @OnTimer
    void Refill(Chest chest) {
        if (chest.EmptySeconds > 0) {
            chest.EmptySeconds -= 1
        }
    }
}
