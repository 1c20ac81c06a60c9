// The gold and the items are saved together, so no crash can take one and keep the other.
///@ RemoteRequest Server Prices() -> Item=>int32
///@ RemoteRequest Server Buy(Item item, uint8 count) -> int32 MaxRate 5
///@ RemoteCall Client PricesChanged(Item=>int32 prices)
import groovy.transform.CompileStatic

@CompileStatic
class Shop {
    static final Map<Item, Integer> PRICES = [(Item.Potion): 10, (Item.Key): 25]

    /** Runs after each reload too: change a price, save, and open pages show it. */
    @On
    void start() {
        Host.ClientCall.PricesChanged(PRICES)
    }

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
        player.Gold
    }

    @ClientRemoteCall
    void PricesChanged(Map<Item, Integer> prices) {
        println "The prices are now $prices"
    }
}
