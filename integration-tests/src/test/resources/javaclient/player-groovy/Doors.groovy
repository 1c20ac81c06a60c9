///@ Entity Door
///@ Property Door int32[] Marks Sync Viewers
///@ RemoteRequest Server Build() -> ident
///@ RemoteRequest Server Mark(int32 n) -> void On Door
///@ RemoteRequest Server Raze() -> void On Door
///@ RemoteCall Server Finish(string story)
///@ RemoteCall Client Creak(int32 n) On Door Relay AllClientsInArea
///@ RemoteRequest Client Twice(int32 n) -> int32
class Doors {
    List story = []
    Player me

    @ServerRemoteCall
    long Build(Player player) {
        Host.await(Host.area('yard').add(player))
        Host.area('yard').spawn('Door', [:], player).id
    }

    @ServerRemoteCall
    void Mark(Player player, Door door, int n) {
        door.Marks << n
        door.ClientCall.Creak(n)
        assert Host.await(player.ClientCall.Twice(21)) == 42
    }

    @ServerRemoteCall
    def Raze(Player player, Door door) {
        door.destroy()
        new Refusal('gone')
    }

    @ServerRemoteCall
    void Finish(Player player, String text) { player.kick(text) }

    @ClientRemoteCall
    void Creak(long sender, Door door, int n) { story << "Creak $n by ${sender == me.id ? 'me' : sender}" }

    @ClientRemoteCall
    int Twice(int n) {
        Host.await(Host.sleep(1))
        story << "Twice ${2 * n}"
        2 * n
    }

    @OnClient
    void ready(Player player) {
        me = player
        story << "ready $Host.side"
        Door door = Host.entity(Host.await(player.ServerCall.Build()))
        Host.await(door.ServerCall.Mark(3))
        door.relay('AllClientsInArea').Creak(4)
        try {
            Host.await(door.ServerCall.Raze())
        } catch (Failure failure) {
            story << failure.code
        }
        try {
            door.Marks << 1
        } catch (IllegalStateException error) {
            story << (error.message.contains('only on the server') ? 'read-only' : error.message)
        }
        player.ServerCall.Finish(story.join(', '))
    }

    @OnClient
    void appear(object) { story << "appear $object.kind" }

    @OnClient
    void vanish(object) { story << "vanish $object.kind" }

    @OnClient
    void change(object, String property) { story << "change ${object[property][0]}" }
}
