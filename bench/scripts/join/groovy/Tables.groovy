// Each new player joins a table for four. A call arrives after the state that was sent before it.
///@ Area Table Visible Primary Capacity 4
///@ Property Table int32 Guests Sync Viewers
///@ RemoteCall Server Open(int32 number, float32 x, float32 y, float32 z)
///@ RemoteCall Client Moved(int32 number, float32 x, float32 y, float32 z)

class Tables {
    int opened

    @On
    void connect(Player player) {
        Host.await(Host.join('Table', player))
    }

    @On
    void enterArea(Area table, Player player) {
        table.Guests += 1
        player.ClientCall.Moved(0, 0, 0, 0)
    }

    @On
    void leaveArea(Area table) {
        if (table.players.empty) {
            table.destroy()
        }
    }

    /** Opens more tables, which have labels of their own. */
    @ServerRemoteCall
    void Open(Player player, int number, float x, float y, float z) {
        number.times {
            String name = "open ${++opened}"
            Host.area('Table', name).labels = [mode: name]
        }
        player.ClientCall.Moved(number, x, y, z)
    }
}
