class_name StemcallWebSocket
extends StemcallTransport
## ws:// and wss:// through Godot's WebSocketPeer.

## The peer's buffers hold 64 KiB unless told otherwise, which one turn of a host can overrun.
const BUFFER_BYTES := 4 << 20
const MAX_MESSAGES := 16384

var _peer := WebSocketPeer.new()
## At most so many messages are in the peer's buffer.
var _buffered_messages := 0
var _fault_if_closed := "the WebSocket didn't open"


func _init(url: String, tls: TLSOptions) -> void:
	_peer.inbound_buffer_size = BUFFER_BYTES
	_peer.outbound_buffer_size = BUFFER_BYTES
	_peer.max_queued_packets = MAX_MESSAGES
	var address := socket_url(url)
	if address.begins_with("wss"):
		_fault_if_closed += "; is the host up, with a trusted certificate for that name?"
	if address.is_empty() or _peer.connect_to_url(address, tls) != OK:
		fault = "can't open %s; expected an address like ws://127.0.0.1:7400 or wss://example.com" % url


## Empty if it is no WebSocket's. A path that doesn't name the socket itself is the prefix under
## which a proxy serves the host.
static func socket_url(url: String) -> String:
	var parts := RegEx.create_from_string(r"^(?:ws|http)(s?://[^/?]+[^?]*?)(?:/ws)?/?(\?.*)?$").search(url)
	return "ws%s/ws%s" % [parts.get_string(1), parts.get_string(2)] if parts else ""


func send(bytes: PackedByteArray) -> int:
	if _peer.get_ready_state() != WebSocketPeer.STATE_OPEN:
		return 0
	var buffered := _buffered_bytes()
	if buffered == 0:
		_buffered_messages = 0
	if buffered + bytes.size() >= BUFFER_BYTES or _buffered_messages >= MAX_MESSAGES:
		return 0
	_buffered_messages += 1
	return bytes.size() if _peer.send(bytes) == OK else 0


func receive() -> PackedByteArray:
	if _peer.get_available_packet_count() == 0:
		_peer.poll()
	if _peer.get_ready_state() == WebSocketPeer.STATE_OPEN:
		_fault_if_closed = "the WebSocket closed"
	if _peer.get_available_packet_count() > 0:
		return _peer.get_packet()
	if _peer.get_ready_state() == WebSocketPeer.STATE_CLOSED and fault.is_empty():
		fault = _fault_if_closed
	return PackedByteArray()


func close() -> void:
	_peer.close()


## In a browser, every sent byte counts as buffered until the game's frame ends.
func _buffered_bytes() -> int:
	return _peer.get_current_outbound_buffered_amount()
