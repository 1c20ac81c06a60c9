// One player's calls run one after another, awaits included, so a double click can't spend the same gold twice.
///@ RemoteRequest Server Prices() -> Item=>int32
///@ RemoteRequest Server Buy(Item item, uint8 count) -> int32 MaxRate 5
import groovy.transform.CompileStatic

@CompileStatic
class Shop {
    static final Map<Item, Integer> PRICES = [(Item.Potion): 10, (Item.Key): 25]

    @ServerRemoteCall
    Map<Item, Integer> Prices(Player player) {
        PRICES
    }

    /** Answers with the gold that is left. */
    @ServerRemoteCall
    int Buy(Player player, Item item, int count) {
        int cost = PRICES[item] * count
        if (cost > player.Gold) {
            throw new Refusal("That costs $cost gold, and you have ${player.Gold}.")
        }
        player.Gold -= cost
        player.Items[item] = player.Items.getOrDefault(item, 0) + count
        Inventory.save(player)
        player.Gold
    }
}
