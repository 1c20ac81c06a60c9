class_name StemcallLink
extends RefCounted
## One transport, with its unsent bytes and its frames.

const MAX_SIZE_DIGITS := 4
const MAX_MESSAGE_BYTES := 32 << 10

var transport: StemcallTransport
## Set when the stream can't be split into frames.
var error: StemcallError

var _inbound := PackedByteArray()
var _read := 0
var _outbound := PackedByteArray()
var _sent := 0
var _closed := false
## Guards the transport and the unsent bytes, which [StemcallKeepAlive] uses from its own thread.
var _lock := Mutex.new()


func _init(opened: StemcallTransport) -> void:
	transport = opened


func unsent_bytes() -> int:
	_lock.lock()
	var count := _outbound.size() - _sent
	_lock.unlock()
	return count


func write(frames: PackedByteArray) -> void:
	_lock.lock()
	_outbound.append_array(frames)
	_lock.unlock()


func flush() -> void:
	_lock.lock()
	while unsent_bytes() > 0 and not _closed:
		var taken := transport.send(_outbound.slice(_sent, _sent + MAX_MESSAGE_BYTES))
		if taken == 0:
			break
		_sent += taken
	if _sent > unsent_bytes():
		_outbound = _outbound.slice(_sent)
		_sent = 0
	_lock.unlock()


func close() -> void:
	_lock.lock()
	_closed = true
	transport.close()
	_lock.unlock()


## Says how many bytes it read.
func fill() -> int:
	_lock.lock()
	var arrived := transport.receive()
	_lock.unlock()
	if _read > 0:
		_inbound = _inbound.slice(_read)
		_read = 0
	_inbound.append_array(arrived)
	return arrived.size()


## A reader of the next whole frame, from its kind on; null if there is none.
func next_frame(max_frame_bytes: int) -> StemcallReader:
	var size := 0
	var start := _read
	var digit := 0x80
	while digit >= 0x80:
		if start - _read == MAX_SIZE_DIGITS:
			error = StemcallError.new(StemcallError.Code.PROTOCOL, "a frame's size is too long")
		if error or start == _inbound.size():
			return null
		digit = _inbound[start]
		size |= (digit & 0x7f) << 7 * (start - _read)
		start += 1
	if size > max_frame_bytes:
		var rule := "a frame of %d bytes is over %d" % [size, max_frame_bytes]
		error = StemcallError.new(StemcallError.Code.TOO_LARGE, rule)
	if error or start + size > _inbound.size():
		return null
	_read = start + size
	return StemcallReader.new(_inbound, start, _read)
