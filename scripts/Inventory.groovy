// What a player owns. Persist saves it, and a handler that throws changes nothing.
///@ Enum Item(Potion = 1, Key = 2)
///@ Property Player int32 Gold = 30 Sync Owner Persist
///@ Property Player Item=>int32 Items Sync Owner Persist
///@ RemoteRequest Server Drink() -> void On Avatar MaxRate 5
class Inventory {
    static final int HASTE_STEPS = 150

    /** Version 0.1 of this game kept the inventory in Host.storage. */
    @On
    void connect(Player player, boolean isNew) {
        def old = isNew ? Host.await(Host.storage.get("inventory/$player.account")) : null
        if (old) {
            player.Gold = old.gold
            player.Items = old.items
        }
    }

    @ServerRemoteCall
    void Drink(Player player, Avatar avatar) {
        take(player, Item.Potion)
        if (avatar.Haste > 0) {
            throw new Refusal('Your last potion still works.')
        }
        avatar.Haste = HASTE_STEPS
    }

    static void take(Player player, Item item) {
        if (!player.Items[item]) {
            throw new Refusal("You have no ${item.toString().toLowerCase()}.")
        }
        player.Items[item] -= 1
    }
}
