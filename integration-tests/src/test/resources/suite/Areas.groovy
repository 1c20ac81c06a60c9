class Areas {
    static void say(text) { println "> $text" }

    @On
    void areaCreated(Area area) {
        if (area.kind != 'House') return
        area.spawn('Rock')
        def saved = Host.await(Host.storage.get(area.name))
        say "loading on node $Host.node.id"
        if (Host.await(Host.storage.get('broken'))) throw new IllegalStateException('no connection')
        area.Furniture = saved
    }

    @On
    void areaClosed(Area area) {
        if (area.kind != 'Room') return
        say "closed $area.name after $area.Visits"
        try {
            area.Visits = 0
        } catch (IllegalStateException ignored) {
            say 'read-only'
        }
    }

    @On
    void enterArea(Area area) {
        if (area.kind == 'Room') area.Visits += 1
    }

    @ServerRemoteCall
    void Buy(Player player, String name) {
        player.Gold -= 20
        player.Bag << new Item(name: name)
        if (player.Gold < 0) throw new Refusal('Not enough gold.')
    }

    @ServerRemoteCall void Enter(Player player, String kind, String name) { Host.await(Host.area(kind, name).add(player)) }
    @ServerRemoteCall void Leave(Player player, String kind, String name) { Host.await(Host.area(kind, name).remove(player)) }
    @ServerRemoteCall void AddLamp(Player player, String house) { Host.await(Host.area('House', house).NodeCall.Furnish('lamp')) }

    @NodeRemoteCall
    void Furnish(House house, String thing) {
        house.Furniture << thing
        Host.await(Host.storage.put(house.name, house.Furniture))
    }

    @OnTimer void Tick(Room room) { say "tick $room.name" }

    @AdminRemoteCall void Put(String key, String word) { Host.await(Host.storage.put(key, word ? [word] : null)) }
    @AdminRemoteCall def Get(String key) { Host.await(Host.storage.get(key)) }
    @AdminRemoteCall int Rooms() { Host.areas.count { it.kind == 'Room' } }
    @AdminRemoteCall void Destroy(String kind, String name) { Host.area(kind, name).destroy() }

    @AdminRemoteCall
    void Fill(String name, String count) {
        def area = Host.area(name)
        count.toInteger().times { area.spawn('Rock') }
    }

    @AdminRemoteCall
    int Weigh(String name) {
        def area = Host.area(name)
        int sum = 0
        for (int i = 0; i < area.entities.size(); i++) sum += area.entities[i].Weight
        sum
    }

    @AdminRemoteCall
    int DestroyNewest(String name, String count) {
        def area = Host.area(name)
        area.entities.takeRight(count as int)*.destroy()
        area.entities.size()
    }
}
