///@ Area Room Visible Primary Capacity 2
///@ Area Duel Visible Primary Capacity 4
///@ Entity Card
///@ Queue Singles Into Duel
///@ Queue Doubles Into Duel TeamSize 2
///@ Property Duel int32 Score Sync Viewers
///@ Property Player int32 Gold Sync Owner Persist
///@ Property Player int32 Calls
///@ RemoteRequest Server Join(string mode) -> string MaxBytes 64
///@ RemoteRequest Server Enter(string mode, string[] mates) -> void MaxBytes 256
///@ RemoteRequest Server Cancel() -> bool
///@ RemoteRequest Server Areas(string kind, string mode) -> string MaxBytes 64
///@ RemoteRequest Server Release(string kind) -> void MaxBytes 64
///@ RemoteRequest Server Count() -> int32
///@ RemoteRequest Server Play() -> string On Duel
///@ RemoteCall Client News(string text)

/** An area whose mode is "held" doesn't open until a client releases its kind. */
class Duels {
    @On
    Map login(String token) { [account: token] }

    @On
    void disconnect(Player player) { println "disconnect $player.account" }

    @On
    void areaCreated(Area area) {
        println "areaCreated $area.kind"
        while (area.labels.mode == 'held' && !Host.await(Host.storage.get(releaseKey(area.kind)))) {
            Host.await(Host.sleep(20))
        }
    }

    @On
    void enterArea(Area area, Player player) { area.spawn('Card', [:], player) }

    @On
    void matched(Area area, List<List<Player>> teams) { area.ClientCall.News(teams.flatten()*.account.sort().join(' ')) }

    @On
    void unmatched(Player player, String reason) { player.ClientCall.News(reason) }

    @ServerRemoteCall
    String Join(Player player, String mode) { Host.await(Host.join('Room', player, [mode: mode])).name }

    @ServerRemoteCall
    void Enter(Player player, String mode, List<String> mates) {
        def party = [player] + mates.collect { Host.findPlayer(it) }
        Host.await(Host.queue(mates ? 'Doubles' : 'Singles').add(party, [mode: mode]))
    }

    @ServerRemoteCall
    boolean Cancel(Player player) { Host.await(Host.queue('Singles').remove(player)) }

    @ServerRemoteCall
    String Areas(Player player, String kind, String mode) { Host.await(Host.listAreas(kind, [mode: mode]))*.players.join(' ') }

    @ServerRemoteCall
    void Release(Player player, String kind) { Host.await(Host.storage.put(releaseKey(kind), true)) }

    @ServerRemoteCall
    int Count(Player player) { ++player.Calls }

    @ServerRemoteCall
    String Play(Player player, Duel duel) {
        "score ${++duel.Score}, gold ${++player.Gold}, ${duel.players.size()} players, " +
            "${duel.entities.size()} cards, $duel.labels.mode, locked $duel.locked"
    }

    private String releaseKey(String kind) { "$Host.settings.run/$kind" }
}
