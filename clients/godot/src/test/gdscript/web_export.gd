extends RefCounted
## A real socket that buffers as a browser's does.


func play(url):
	var listener := Guest.new()
	await listener.join(url)
	var leaver := StemcallClient.new()
	listener.add_child(leaver)
	Expect.equal(null, (await leaver.connect_with(BrowserSocket.new.bind(url, null))).error)
	for guest in [listener, leaver]:
		await guest.player.server_call.enter("web %d" % leaver.player.id, "Ann")
	for text in ["one", "two"]:
		leaver.player.relay(StemcallClient.Audience.SINGLE_CLIENT, listener.player.id).say(text)
	leaver.close()
	for text in ["one", "two"]:
		await listener.hear("say", leaver.player.id, text)
	await listener.hear("vanish", leaver.player)
	listener.queue_free()


## What it sends counts as buffered until the frame ends.
class BrowserSocket:
	extends StemcallWebSocket
	var sent_in_frame = {}

	func send(bytes):
		var taken = super(bytes)
		sent_in_frame = {Engine.get_process_frames(): _buffered_bytes() + taken}
		return taken

	func _buffered_bytes():
		return sent_in_frame.get(Engine.get_process_frames(), 0)
