class ShopTest {
    static final String TOKEN = 'a token that the client keeps'

    @Test
    void 'a purchase is still there at the next login'(Game game) {
        Player ann = game.connect(TOKEN)
        assert game.await(ann.ServerCall.Buy(Item.Potion, 2)) == 10
        game.fails('Refused') { ann.ServerCall.Buy(Item.Key, 1) }
        game.disconnect(ann)

        Player again = game.connect(TOKEN)
        assert again.Gold == 10
        assert again.Items[Item.Potion] == 2
    }

    @Test
    void 'a key opens the door for ten seconds'(Game game) {
        Player ann = game.connect()
        Door door = ann.areas[0].entities.find { it.kind == 'Door' }
        game.fails('Refused') { door.ServerCall.Unlock() }

        game.await(ann.ServerCall.Buy(Item.Key, 1))
        game.await(door.ServerCall.Unlock())
        game.advance(9000)
        assert door.OpenSeconds == 1
        game.advance(1000)
        assert door.OpenSeconds == 0
    }
}
