class VaultTest {
    @Test
    void 'a withdrawal needs a confirmation and a second'(Game game) {
        Player ann = game.connect()
        ann.ServerCall.Deposit(7)
        game.answer(ann, 'Confirm', true)
        ann.ServerCall.Withdraw()
        game.advance(1000)
        assert game.next(ann, 'Paid') == [7]
        assert game.admin('Peek', 'coins') == 7
        ann.ServerCall.Deposit(0)
        assert game.nextFailure(ann).code == 'Refused'
        game.disconnect(ann)
        assert !ann.online
    }

    @Test
    void 'a route is called'(Game game) {
        def response = game.http('POST', '/audit/ann', [headers: ['X-Key': 'k'], body: '[1]'])
        assert response.json() == ['ann', 'k', [1]]
    }
}
