///@ Property Player int32 Gold = 1000000 Persist
///@ Property Player int32 Chips = 1000000
///@ RemoteCall Server Transfer(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Server Pretend(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Client Moved(int32 number, float32 x, float32 y, float32 z)
import groovy.transform.CompileStatic

@CompileStatic
class Bank {
    // Clients call in turn. Those after the first 200 only get their answers.
    static final int CUSTOMERS = 200
    static final int CLIENTS = 300

    private final Player[] customers = new Player[CUSTOMERS]
    private int turn

    @On
    Map login(String token) { [account: token] }

    @On
    void connect(Player player) {
        int index = player.account.toInteger()
        if (index < CUSTOMERS) customers[index] = player
    }

    @ServerRemoteCall
    void Transfer(Player player, int number, float x, float y, float z) {
        if (number % CLIENTS < CUSTOMERS) {
            Player other = nextCustomer()
            player.Gold -= 1
            other.Gold += 1
        }
        player.ClientCall.Moved(number, x, y, z)
    }

    @ServerRemoteCall
    void Pretend(Player player, int number, float x, float y, float z) {
        if (number % CLIENTS < CUSTOMERS) {
            Player other = nextCustomer()
            player.Chips -= 1
            other.Chips += 1
        }
        player.ClientCall.Moved(number, x, y, z)
    }

    private Player nextCustomer() {
        turn = (turn + 77) % CUSTOMERS
        customers[turn]
    }
}
