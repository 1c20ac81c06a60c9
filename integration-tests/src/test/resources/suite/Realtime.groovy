class Realtime {
    @ServerRemoteCall
    long Enter(Player player, String name) {
        Field field = Host.area('Field', name)
        Host.await(field.add(player))
        field.id
    }

    @ServerRemoteCall
    long Spawn(Player player, Field field, Vector2 at) { field.spawn('Avatar', [Position: at, Pose: 'new'], player).id }

    @ServerRemoteCall
    void Step(Player player, Avatar avatar, int padding) {
        int x = avatar.Position.x + 1
        avatar.Position = [x: x, y: 0]
        avatar.Pose = 'walking'
        avatar.Padding = String.valueOf(x % 10) * padding
    }

    @ServerRemoteCall
    void Jump(Player player) { player.Jumps++ }

    @ServerRemoteCall
    void Dawdle(Player player, Avatar avatar) {
        avatar.Pose = 'dawdling'
        Host.await(Host.sleep(1))
    }

    @ServerRemoteCall
    void Sleep(Player player) { Host.await(Host.sleep(1000)) }

    @ServerRemoteCall
    void Move(Player player, String zone) { Host.await(Host.area('Zone', zone).add(player)) }

    @ServerRemoteCall
    void Glide(Player player) { player.Spot = [x: player.Spot.x + 1, y: 0] }

    @ServerRemoteCall
    float SpotOf(Player player, Field field, long playerId) { field.asSeenBy(player).get(Host.player(playerId)).Spot.x }

    @ServerRemoteCall
    double Ping(Player player) { player.ping }

    @ServerRemoteCall
    void Warp(Player player, Avatar avatar, Vector2 to, boolean fail) {
        avatar.ClientCall.Warped()
        avatar.teleport(Position: to)
        if (fail) throw new Refusal('No.')
    }

    @ServerRemoteCall
    void WarpPlayer(Player player, Vector2 to) { player.teleport(Spot: to) }

    @ServerRemoteCall
    void Hide(Player player, Avatar avatar, boolean hidden) { avatar.visibleTo = hidden ? [] : null }

    @ServerRemoteCall
    String Look(Player player, Field field, Vector2 at, float radius) {
        def seen = field.asSeenBy(player)
        def found = seen.near(at, radius, Avatar).collect { seen.get(it) }
        found.collect { "${Math.round(it.Position.x)} $it.Pose" }.join(', ')
    }

    @ServerRemoteCall
    void LookAs(Player player, Field field, long playerId) { field.asSeenBy(Host.player(playerId)) }
}
