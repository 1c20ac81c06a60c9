// What a player owns. It is saved at each change, so neither a restart nor a crash loses a purchase.
///@ Enum Item(Potion = 1, Key = 2)
///@ Property Player int32 Gold Sync Owner
///@ Property Player Item=>int32 Items Sync Owner
///@ RemoteRequest Server Drink() -> void MaxRate 5
///@ RemoteCall Node Earn(int32 gold) On Player
///@ RemoteRequest Node Spend(Item item) -> bool On Player
class Inventory {
    static final int STARTING_GOLD = 30
    static final int HASTE_SECONDS = 5

    @On
    void connect(Player player) {
        def saved = Host.await(Host.storage.get("inventory/$player.account"))
        player.Gold = saved ? saved.gold : STARTING_GOLD
        player.Items = saved ? saved.items : [:]
    }

    @ServerRemoteCall
    void Drink(Player player) {
        if (!take(player, Item.Potion)) {
            throw new Refusal('You have no potion.')
        }
        // The avatar lives with its arena, which may be on another node.
        player.areas.findAll { it.kind == 'Arena' }.each { it.NodeCall.Hasten(player.id, HASTE_SECONDS) }
    }

    @NodeRemoteCall
    void Earn(Player player, int gold) {
        player.Gold += gold
        save(player)
    }

    @NodeRemoteCall
    boolean Spend(Player player, Item item) {
        take(player, item)
    }

    static boolean take(Player player, Item item) {
        if (!player.Items[item]) {
            return false
        }
        player.Items[item] -= 1
        save(player)
        true
    }

    static void save(Player player) {
        Host.await(Host.storage.put("inventory/$player.account", [version: 1, gold: player.Gold, items: player.Items]))
    }
}
