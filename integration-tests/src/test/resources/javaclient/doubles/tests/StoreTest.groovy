class StoreTest {
    @Test
    void 'a test logs in as an account, and answers its fetches'(Game game) {
        Player ann = game.connect(account: 'ann', roles: ['tester'])
        assert game.await(ann.ServerCall.Who()) == 'ann tester'

        game.mockFetch('http://127.0.0.1:1/receipts', [body: [valid: true]])
        game.mockFetch('http://127.0.0.1:1/slow', [fail: 'Timeout'])
        assert game.await(ann.ServerCall.Redeem('receipts/7')) == '200 application/json {"valid":true}'
        assert game.await(ann.ServerCall.Redeem('slow')) == 'Timeout'
        assert game.fetches*.body == ['receipt', 'receipt']
    }

    @Test
    void 'an error is expected by the name of its hook'(Game game) {
        game.expectError('areaCreated')
        game.connect(account: 'ann').ServerCall.Descend()
        game.settle()
    }
}
