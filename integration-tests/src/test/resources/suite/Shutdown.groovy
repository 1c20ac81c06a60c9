class Shutdown {
    static final String TEXT = 'x' * 2048

    @On
    void disconnect(Player player) {
        long end = new Date().time + 10
        while (new Date().time < end) { Thread.onSpinWait() }
        Host.await(Host.storage.put("first/$player.id", true))
        Host.await(Host.storage.put("gold/$player.id/$player.Gold", true))
    }

    @On void stop() { Host.await(Host.storage.put('stopped', true)) }

    @ServerRemoteCall
    void Buy(Player player) {
        boolean delivered = false
        player.Gold -= 30
        try {
            println 'delivering'
            Host.await(Host.sleep(600_000))
            delivered = true
        } finally {
            if (!delivered) player.Gold += 30
        }
    }

    @ServerRemoteCall
    void Write(Player player) {
        def book = Host.area('book')
        try {
            500.times { book.spawn('Page', [Text: TEXT + it]) }
        } catch (IllegalStateException error) {
            throw new Refusal(error.message)
        }
    }
}
