class Rollback {
    static final List<String> KINDS = ['Field', 'Field', 'Room', 'Vault']
    String world = ''
    List<String> used = []

    def area(int i) { Host.area(KINDS[i % 4], "$world${i % 4}") }
    def areas() { (0..3).collect { Host.findArea(KINDS[it], "$world$it") }.findAll { it != null } }
    def player(int i) { Host.findPlayer("$world${i % 3}") }
    static point(int n) { new Vector2(x: n % 97, y: (n % 89) / 3d) }
    static tag(object) { object.kind == 'Player' ? object.account : object.Tag }

    def entity(int i) {
        def all = areas().collectMany { it.entities }
        all[i % all.size()]
    }

    void perform(String operation, int a, int b, int n) {
        switch (operation) {
            case 'gold' -> player(a).Gold += n
            case 'push' -> player(a).Bag.add(n)
            case 'shift' -> player(a).Bag.remove(0)
            case 'element' -> player(a).Bag[0] = n
            case 'assign' -> player(a).Bag = [n, b]
            case 'learn' -> player(a).Skills.put('s' + b % 3, n)
            case 'forget' -> player(a).Skills.remove('s' + b % 3)
            case 'walk' -> player(a).Position = point(n)
            case 'score' -> area(a).Score += n
            case 'spawn' -> area(a).spawn(b % 3 ? 'Pet' : 'Chest', [Tag: n, Position: point(n)], b % 2 ? player(b) : null)
            case 'secret' -> entity(a).Secret = n
            case 'place' -> entity(a).Position = point(n)
            case 'destroy' -> entity(a).destroy()
            case 'move' -> entity(a).moveTo(area(b))
            case 'owner' -> entity(a).owner = b % 4 ? player(b) : null
            case 'hide' -> entity(a).visibleTo = b % 4 ? [player(b)] : null
            case 'add' -> area(a).add(player(b))
            case 'addBoth' -> area(a).add([player(b), player(b + 1)])
            case 'watch' -> area(a).add(player(b), [watch: true])
            case 'remove' -> area(a).remove(player(b))
            case 'destroyArea' -> area(a).destroy()
            case 'erase' -> area(a).erase()
            case 'near' -> area(a).Score = area(a).near(point(n), 40).size()
            case 'toPlayer' -> player(a).ClientCall.Note(n)
            case 'toNearby' -> player(a).nearby.ClientCall.Note(n)
            case 'toArea' -> area(a).except(player(b)).ClientCall.Note(n)
            case 'toEntity' -> entity(a).ClientCall.Note(n)
            case 'toAll' -> Host.ClientCall.Note(n)
            case 'ask' -> player(a).ClientCall.Ask(n)
            case 'toNode' -> player(a).NodeCall.Give(n)
            case 'toAccount' -> Host.account(player(a).account).NodeCall.Give(n)
            case 'timer' -> Host.after(50) { player(a).Gold += n }
            case 'put' -> Host.storage.put("$world${a % 3}", n)
            case 'delete' -> Host.storage.delete("$world${a % 3}")
            case 'update' -> Host.storage.update("$world${a % 3}") { (it ?: 0) + n }
            case 'fetch' -> Host.fetch("https://game.example/$world$n")
            case 'submit' -> Host.leaderboard('Wins', world).submit(player(a).account, n)
            case 'unrank' -> Host.leaderboard('Wins', world).remove(player(a).account)
        }
    }

    @On
    void areaCreated(Area created, boolean isNew) {
        if (isNew) created.spawn(created.kind == 'Vault' ? 'Chest' : 'Pet', [Tag: -1])
    }

    @On void enterArea(Area entered) { entered.ClientCall.Note(-1) }
    @On void leaveArea(Area left, Player who) { who.ClientCall.Note(-2) }
    @On void areaClosed() { Host.ClientCall.Note(-3) }
    @NodeRemoteCall void Give(Player who, int n) { who.Gold += n }
    @OnTimer void Age(Pet pet) { pet.Secret += 1 }

    @AdminRemoteCall
    void Run(String name, String plan, String ending) {
        world = name
        for (words in plan.tokenize(',')*.tokenize(' ')) {
            try {
                perform(words[0], words[1] as int, words[2] as int, words[3] as int)
                if (ending) used << words[0]
            } catch (RuntimeException ignored) {
                // A random plan may name an entity that isn't there.
            }
        }
        if (ending == 'refuse') throw new Refusal('no')
        if (ending == 'throw') throw new IllegalStateException('broken')
        while (ending == 'loop') { Thread.onSpinWait() }
    }

    @AdminRemoteCall String Undone() { used.join(' ') }
    @AdminRemoteCall void Clear() { areas()*.destroy() }

    @AdminRemoteCall
    String Describe() {
        [
            (0..2).collect { player(it) }.collect { [it.Gold, it.Bag, it.Skills, it.Position, it.areas*.name] },
            areas().collect { each ->
                [
                    [each.name, each.Score, each.players*.account, each.near(point(0), 60).collect { "${tag(it)}" }.sort()],
                    each.entities.collect { [it.kind, it.Tag, it.Secret, it.Position, it.owner?.account, it.visibleTo*.account] },
                ]
            },
            Host.await(Host.storage.list(world)).collect { [it.key, it.value] },
            Host.await(Host.leaderboard('Wins', world).top(3)).collect { [it.account, it.score] },
        ].toString()
    }
}
