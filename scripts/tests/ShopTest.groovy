class ShopTest {
    @Test
    void 'a purchase survives a crash'(Game game) {
        Player ann = game.connect(account: 'ann')
        assert game.await(ann.ServerCall.Buy(Item.Potion, 2)) == 10
        game.fails('Refused') { ann.ServerCall.Buy(Item.Key, 1) }
        game.restart(crash: true)

        Player again = game.connect(account: 'ann')
        assert again.Gold == 10
        assert again.Items[Item.Potion] == 2
    }

    @Test
    void 'a potion is kept if the last one still works'(Game game) {
        Player ann = game.connect()
        Avatar avatar = ann.areas[0].entities.find { it.owner == ann }
        game.await(ann.ServerCall.Buy(Item.Potion, 2))
        game.await(avatar.ServerCall.Drink())
        game.fails('Refused') { avatar.ServerCall.Drink() }
        assert avatar.Haste > 0
        assert ann.Items[Item.Potion] == 1
    }
}
