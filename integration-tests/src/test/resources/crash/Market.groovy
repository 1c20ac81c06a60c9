///@ Area Vault Primary
///@ Entity Chest Persist
///@ Property Player int32 Gold = 100 Persist
///@ Property Player string[] Bag Persist
///@ Property Player int32 Deals Sync Owner Persist
///@ Property Chest int32 Gold Persist
///@ Property Chest string[] Bag Persist
///@ RemoteRequest Server Enter(int32 pick) -> void
///@ RemoteRequest Server Trade(int32 pick) -> void
///@ RemoteRequest Server Loot(int32 pick) -> void
///@ RemoteRequest Server Drop(int32 pick) -> void
///@ RemoteRequest Server Ship(int32 pick) -> void
///@ RemoteRequest Server Give(int32 pick) -> void
///@ RemoteCall Node Gift(int32 Gold, string[] Bag) On Player

/** Each player and each vault starts with 100 gold and one item. Every call only moves them. */
class Market {
    @On
    Map login(String token) { [account: token] }

    @On
    void connect(Player player, boolean isNew) {
        if (isNew) player.Bag.add("player:$player.account")
    }

    @On
    void areaCreated(Area vault, boolean isNew) {
        if (isNew) vault.spawn('Chest', [Gold: 100, Bag: ["area:Vault:$vault.name"]])
    }

    @ServerRemoteCall
    void Enter(Player player, int pick) { attempt(anyVault(pick).add(player)) }

    @ServerRemoteCall
    void Trade(Player player, int pick) {
        def other = choose(vaultOf(player).players.findAll { it.online }, pick)
        give(other, take(player, pick))
    }

    @ServerRemoteCall
    void Loot(Player player, int pick) {
        def chest = choose(vaultOf(player).entities, pick)
        give(player, take(chest, pick))
        if (!chest.Gold && !chest.Bag) chest.destroy()
    }

    @ServerRemoteCall
    void Drop(Player player, int pick) { vaultOf(player).spawn('Chest', take(player, pick)) }

    @ServerRemoteCall
    void Ship(Player player, int pick) { attempt(choose(vaultOf(player).entities, pick).moveTo(anyVault(pick))) }

    @ServerRemoteCall
    void Give(Player player, int pick) {
        def goods = take(player, pick)
        Host.account("trader${pick % 12}").NodeCall.Gift(goods.Gold, goods.Bag)
    }

    @NodeRemoteCall
    void Gift(Player player, int gold, List<String> items) { give(player, [Gold: gold, Bag: items]) }

    private static void give(Player player, Map goods) {
        player.Gold += goods.Gold
        player.Bag.addAll(goods.Bag)
        player.Deals++
    }

    private static Map take(holder, int pick) {
        int gold = Math.min(holder.Gold, pick % 30)
        holder.Gold -= gold
        if (holder.kind == 'Player') holder.Deals++
        [Gold: gold, Bag: holder.Bag ? [holder.Bag.remove(0)] : []]
    }

    private static Area anyVault(int pick) { Host.area('Vault', "v${pick % 4}") }

    private static Area vaultOf(Player player) { choose(Host.areas.findAll { player in it.players }, 0) }

    private static choose(List options, int pick) {
        if (!options) throw new Refusal('There is none.')
        options[pick % options.size()]
    }

    private static void attempt(operation) {
        try {
            Host.await(operation)
        } catch (Failure failure) {
            throw new Refusal(failure.message)
        }
    }
}
