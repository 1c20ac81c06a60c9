class Primary {
    @On
    Map login(String token) { [account: token] }

    @On
    void connect(Player player) { Host.await(Host.area('Party', 'all').add(player)) }

    @On
    void rejoin(Player player) { println "> rejoin $player.account" }

    @On
    void disconnect(Player player) { println "> disconnect $player.account${Host.stopping ? ' at a stop' : ''}" }

    @On
    void enterArea(Area area, Player player) {
        if (area.kind == 'Duel') area.spawn('Card', [Value: player.Gold], player)
    }

    @ServerRemoteCall
    int Enter(Player player, String name, boolean watch) {
        def area = Host.area('Duel', name)
        Host.await(area.add(player, [watch: watch]))
        area.isLocal ? 0 : 1
    }

    @ServerRemoteCall
    String Pay(Player player, Duel duel) {
        duel.players.each { it.Gold += it == player ? -1 : 1 }
        duel.players*.Gold.join(' ')
    }

    @ServerRemoteCall
    int Count(Player player, int number) { ++player.Count - number }

    @ServerRemoteCall
    void Shout(Player player, int number) {
        if (number % 2 == 0) Host.ClientCall.Heard(number)
        else Host.area('Party', 'all').ClientCall.Heard(number)
    }
}
