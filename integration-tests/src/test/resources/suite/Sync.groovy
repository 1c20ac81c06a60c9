class Sync {
    static hall(String name) { Host.area('Hall', name) }

    @On
    void enterArea(Area area, Player player) {
        if (area.name == 'crowd') area.spawn('Monster', [:], player)
    }

    @ServerRemoteCall void Enter(Player player, String kind, String name) { Host.await(Host.area(kind, name).add(player)) }

    @ServerRemoteCall
    double Walk(Player player, double x) {
        player.Position = new Vector2(x: x, y: 0)
        player.Position.x
    }

    @ServerRemoteCall
    long Spawn(Player player, String kind, double x, boolean mine) {
        player.areas[0].spawn(kind, [Position: new Vector2(x: x, y: 0)], mine ? player : null).id
    }

    @ServerRemoteCall
    void Show(Player player, long id, List<Long> players) {
        Host.entity(id).visibleTo = players ? players.collect { Host.player(it) } : null
    }

    @ServerRemoteCall
    List<Long> Near(Player player, double x, double radius, String kind) {
        def point = new Vector2(x: x, y: 0)
        (kind ? player.areas[0].near(point, radius, kind) : player.areas[0].near(point, radius))*.id
    }

    @ServerRemoteCall void Poke(Player player, Monster monster) { monster.ClientCall.Roar() }
    @ServerRemoteCall void Mark(Player player) { println '> marked' }

    @AdminRemoteCall
    void Say(String name, String line) {
        def chat = hall(name).Chat
        chat << line
        if (chat.size() > 100) chat.remove(0)
    }

    @AdminRemoteCall void Pave(String name) { hall(name).Tiles = [0] * (128 * 128) }

    @AdminRemoteCall
    void Dig(String name, String tile) {
        hall(name).Tiles[tile as int] = 1
        hall(name).ClientCall.Changed(tile as int)
    }

    @AdminRemoteCall void Paint(String name, String text) { hall(name).Banner = text }

    @AdminRemoteCall
    void Post(String name, String count, String text) {
        def area = hall(name)
        count.toInteger().times { area.spawn('Sign', [Text: text]) }
    }

    @AdminRemoteCall
    void Count(String name, String then) {
        def area = Host.area('Paced', name)
        area.Count += 1
        if (then == 'call') area.ClientCall.Changed(area.Count)
        if (then == 'spawn') area.spawn('Sign')
    }
}
