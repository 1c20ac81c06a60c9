class Values {
    static String messageOf(Closure send) {
        try {
            send()
            'sent'
        } catch (RuntimeException error) {
            error.message
        }
    }

    @ServerRemoteCall long NextSigned(Player player, long n) { n + 1 }
    @ServerRemoteCall BigInteger NextUnsigned(Player player, BigInteger n) { n + 1 }

    @ServerRemoteCall
    String Describe(Player player, long big, Side side, Cell cell, byte[] bytes, Map<String, Integer> counts, String none) {
        "${big + 1} $side $cell.x $cell.side $bytes.length ${counts.keySet().join('')} $none"
    }

    @ServerRemoteCall void HalfAnEmoji(Player player) { Host.ClientCall.Text('a😀'.substring(0, 2)) }
    @ServerRemoteCall void Loosely(Player player) { player.ClientCall.Loose([a: 1], 5, [x: 1, side: 'Red'], 1 / 3, "n${1}") }

    @ServerRemoteCall
    List<String> Mistakes(Player player) {
        def to = player.ClientCall
        [
            { to.Text(null) },
            { to.Text('thirteen long') },
            { to.Text('a\0') },
            { to.Small(256) },
            { to.Small(1.5) },
            { to.Small('1') },
            { to.List([1, 2, 3]) },
            { to.List([1, null]) },
            { to.Place([x: 1]) },
            { to.Place([x: 1, side: 'Green']) },
            { to.Small(1, 2) },
            { to.Undeclared() },
        ].collect { messageOf(it) }
    }

    @ServerRemoteCall
    List<Kit> Defaults(Player player) {
        player.Bag << new Item(name: 'axe')
        new Kit().first.marks << 'changed in one copy'
        [new Kit(), new Kit(side: 'Red', first: player.Bag[0]), new Kit(first: [name: 'bow', marks: []])]
    }

    @ServerRemoteCall String Echo(Player player, String word) { word }
    @ServerRemoteCall void Intern(Player player, String text) { Host.intern(text) }
    @ServerRemoteCall String Coin(Player player, String text) { text }
    @ServerRemoteCall def WrongAnswer(Player player) { 'seven' }
}
