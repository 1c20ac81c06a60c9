class Persist {
    @On
    Map login(String token) { [account: token] }

    @On
    void connect(Player player, boolean isNew) {
        if (isNew) player.Bag.add([name: 'map'])
    }

    @On
    void areaCreated(Area house, boolean isNew) {
        if (isNew) house.spawn('Chest', [Coins: 7])
    }

    @ServerRemoteCall
    void Buy(Player player, String name) {
        player.Gold -= 20
        player.Bag.add([name: name])
        if (player.Gold < 0) throw new Refusal('Not enough gold.')
    }

    @ServerRemoteCall
    int Walk(Player player) { ++player.Steps }

    @ServerRemoteCall
    void Enter(Player player) { Host.await(Host.area('House', 'home').add(player)) }

    @ServerRemoteCall
    String Loot(Player player, House house) {
        def chest = house.entities[0]
        boolean before = chest.owner == player
        player.Gold += chest.Coins
        chest.Coins = 0
        chest.owner = player
        "${++house.Visits} ${house.entities.size()} $before"
    }

    @ServerRemoteCall
    void Burn(Player player, House house) { house.erase() }

    @ServerRemoteCall
    void Give(Player player, String account, String key) {
        player.Gold -= 5
        Host.account(account).once(key).NodeCall.Gift(5)
    }

    @ServerRemoteCall
    int Ask(Player player, String account) { Host.await(Host.account(account).NodeCall.Balance()) }

    @NodeRemoteCall
    void Gift(Player player, int amount) { player.Gold += amount }

    @NodeRemoteCall
    int Balance(Player player) { player.Gold }
}
