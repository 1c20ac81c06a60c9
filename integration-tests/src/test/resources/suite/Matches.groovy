class Matches {
    def royale = Host.queue('Royale')

    @On
    Map login(String token) { [account: token] }

    @On
    void connect(Player player) { player.Rating = player.account.drop(1).toInteger() }

    @On
    void areaCreated(Area area) {
        if (area.labels.mode == 'slow') Host.await(Host.sleep(1000))
        if (area.labels.mode == 'broken') throw new Refusal('No such map.')
    }

    @On
    void matched(Area area, List<List<Player>> teams, String queue) {
        def names = teams.collect { team -> team*.Rating.sort().join('+') }.sort()
        println "> $queue $area.labels.mode $area.locked ${area.players.size()}: ${names.join(' ')}"
    }

    @On
    void unmatched(Player player, String reason) { println "> $player.account $reason" }

    @ServerRemoteCall
    String Join(Player player, String kind, List<String> party, String mode) {
        try {
            Host.await(Host.join(kind, party ? party.collect { Host.findPlayer(it) } : player, [mode: mode])).name
        } catch (error) {
            throw new Refusal(error.message)
        }
    }

    @ServerRemoteCall
    void Lock(Player player, Room room, boolean locked) { room.locked = locked }

    @ServerRemoteCall
    String Rooms(Player player, String mode) {
        def rooms = Host.await(Host.listAreas('Room', mode ? [mode: mode] : [:]))
        rooms.collect { "$it.area.kind $it.labels.mode $it.players $it.locked".toString() }.sort().join(', ')
    }

    @ServerRemoteCall
    void Enter(Player player, String queue, List<String> party, String mode) {
        try {
            Host.await(Host.queue(queue).add(party ? party.collect { Host.findPlayer(it) } : player, [mode: mode]))
        } catch (error) {
            throw new Refusal(error.message)
        }
    }

    @ServerRemoteCall
    boolean Cancel(Player player, String queue) { Host.await(Host.queue(queue).remove(player)) }

    @ServerRemoteCall
    void Regret(Player player) {
        royale.add(player)
        Host.join(Room, player)
        if (player.areas) player.areas[0].locked = true
        throw new Refusal('Undone.')
    }
}
