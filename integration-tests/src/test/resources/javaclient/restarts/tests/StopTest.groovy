class StopTest {
    @Test
    void 'a restart keeps lazy values too'(Game game) {
        game.await(game.storage.put('ann', 7))
        game.await(game.connect(account: 'ann').ServerCall.Walk())

        game.restart()
        game.restart(crash: true)

        Player ann = game.connect(account: 'ann')
        assert [ann.Gold, ann.Steps] == [7, 1]
        assert game.await(game.storage.get('stops')) == 1
    }
}
