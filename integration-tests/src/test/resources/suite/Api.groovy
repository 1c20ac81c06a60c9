class Api {
    final Map<String, Closure> slips = [
        tooLarge: { it.Position = [x: 1e39, y: 0] },
        outOfRange: { it.Stance = [step: 40000, lean: 0, upright: true, seed: 0] },
        fraction: { it.Rank = 1.5 },
        extraField: { it.Position = [x: 1, y: 2, z: 3] },
        wrongField: { it.Position = new Vector2(x: 1, z: 3) },
        element: { Host.to([it.area, 'hall']) },
        nullName: { Host.area('Area', null) },
        otherSide: { it.ServerCall },
    ]

    static Area herd(String name, int count) {
        Area area = Host.area(name)
        (1..count).each { area.spawn(Walker, Rank: it) }
        area
    }

    static String ranks(List<Entity> entities) { entities*.Rank.join() }

    @ServerRemoteCall
    String ChangeLists(Player player) {
        Area area = herd('lists', 3)
        def changes = [
            { list -> list.sort { -it.Rank } },
            { list -> list.reverse(true) },
            { list -> list.remove(0) },
            { list -> list.removeAll { it.Rank == 3 } },
            { list -> list << list[0] },
            { list -> list[1] = list[0] },
            { list -> list.clear() },
        ]
        def changed = changes.collect { change -> ranks(area.entities.tap(change)) }
        def before = area.entities
        for (entity in area.entities) if (entity.Rank < 3) entity.destroy()
        "${changed.join(',')} ${ranks(before)} ${ranks(area.entities)}"
    }

    @ServerRemoteCall
    int IndexList(Player player, int count) {
        Area area = herd('index', count)
        int sum = 0
        for (int i = 0; i < area.entities.size(); i++) sum += area.entities[i].Rank
        sum
    }

    @ServerRemoteCall
    @groovy.transform.CompileStatic
    String Records(Player player) {
        Walker walker = Host.area('records').spawn(Walker)
        Pose none = walker.Stance
        walker.Stance = new Pose(seed: 4000000000, upright: true, lean: 2, step: -3)
        walker.Position = new Vector2(0.5, 1)
        Vector2 old = walker.Position
        walker.Position = old.copyWith(y: 2.5)
        Pose pose = walker.Stance
        [none, pose.step, pose.lean == 2, pose.upright, pose.seed, old.y == 1, walker.Position.y, old == new Vector2(0.5, 1)].join(' ')
    }

    @ServerRemoteCall
    String Misuse(Player player, String slip) {
        def walker = Host.area('slips').spawn('Walker')
        try {
            slips[slip](walker)
        } catch (IllegalArgumentException | IllegalStateException error) {
            return "$error.message; ${walker.Position.x == 0 && walker.Stance == null && walker.Rank == 0}"
        }
        'accepted'
    }

    @ServerRemoteCall
    @groovy.transform.CompileStatic
    String Hidden(Player player) {
        Cave cave = Host.area(Cave, 'deep')
        Ghost ghost = cave.spawn(Ghost)
        Torch torch = Host.area('hidden').spawn(Torch)
        ghost.visibleTo = 'owls'
        cave.near = new FetchResponse(3).own
        torch.visibleTo = [player] as Set<Player>
        Torch found = torch.area.near(new Vector2(1, 0), 2, Torch)[0]
        assert visibleTo(ghost) == ghost.visibleTo && visibleTo(torch) == torch.visibleTo
        [ghost.visibleTo, cave.near, torch.visibleTo[0] == player, found == torch].join(' ')
    }

    static Object visibleTo(Entity entity) { entity.visibleTo }

    @ServerRemoteCall
    @groovy.transform.CompileStatic
    String Objects(Player player) {
        Storage storage = Host.storage
        Host.await(storage.put('objects/a', [n: 1]))
        def entry = Host.await(storage.list('objects/'))[0]
        ((Map) entry.value).put('n', 2)
        [entry.key, ((Map) entry.value).n, Host.node in Host.nodes, Host.node.isLocal, Host.side].join(' ')
    }
}
