class_name FakeHost
extends RefCounted
## A transport of the user's own and a clock, both driven by the test.

var client := StemcallClient.new()
var events = []
var pipes = []
var now = 0
var last_ping
var last:
	get:
		return pipes.back()


func _init():
	client.options.token = "token"
	client.options.clock = get.bind("now")
	client.failed.connect(_failed)
	client.closed.connect(_closed)
	client.reconnecting.connect(_reconnecting)
	client.link_changed.connect(_link_changed)


## An int takes four bytes, a float or an int in an array eight, and a bool one; bytes go as they are.
static func frame(frame_kind, parts = []):
	var out = StreamPeerBuffer.new()
	out.put_u8(frame_kind)
	for part in parts:
		if part is String:
			out.put_utf8_string(part)
		elif part is int:
			out.put_u32(part)
		elif part is float:
			out.put_double(part)
		elif part is Array:
			out.put_64(part[0])
		else:
			out.put_data(byte(int(part)) if part is bool else part)
	return out.data_array


static func byte(value):
	return PackedByteArray([value])


static func hex(text):
	return text.replace(" ", "").hex_decode()


## The kind as this client declares it, from a file that EngineClientSuite writes.
static func kind(number, name):
	return frame(20, [byte(number), FileAccess.get_file_as_bytes("res://%s.kind" % name)])


static func greeting():
	return [welcome(false, 0), kind(0, "Player"), frame(14, [[7], hex("00 00")])]


static func id(signature):
	var crc = 0xffffffff
	for part in signature.to_utf8_buffer():
		crc ^= part
		for bit in 8:
			crc = crc >> 1 ^ (crc & 1) * 0xedb88320
	return crc ^ 0xffffffff


## Player 7, with a ceiling of 4096 bytes, 30 s of idle time, 60 s to resume and 5 s for a request.
static func welcome(resumed, received):
	var limits = [4096, 30000, 60000, 5000]
	return frame(2, [[7], resumed, "secret", [received]] + limits + ["ann", 1, "keeper", "later"])


## Starts a coroutine, and gives an array that holds its result once it has one.
static func start(coroutine, arguments = []):
	var box = []
	(func(): box.append(await coroutine.callv(arguments))).call()
	return box


func open():
	pipes.append(Pipe.new())
	return last


func arrive() -> StemPlayer:
	var arrival = start(client.connect_with, [open])
	deliver(greeting())
	Expect.equal([frame(1, [byte(2), byte(1), "token"])], sent())
	Expect.equal(true, arrival[0].ok)
	return client.player


## An entity of the own player, whose id is also its handle and its kind's number.
func spawn(number, name):
	deliver([kind(number, name), frame(14, [[number], byte(number), byte(number), [0], [7]])])
	return client.objects[number]


func deliver(frames):
	for each in frames:
		last.queue(each)
	client.poll()


func poll_at(msec):
	now = msec
	client.poll()


## The frames that the latest transport has taken since the last look, without sizes and Pings.
func sent():
	var frames = []
	var bytes = last.written
	var at = 0
	while at < bytes.size():
		var size = 0
		for shift in [0, 7, 14]:
			size |= (bytes[at] & 0x7f) << shift
			at += 1
			if bytes[at - 1] < 0x80:
				break
		if bytes[at] == 7:
			last_ping = bytes.slice(at + 1, at + size)
		else:
			frames.append(bytes.slice(at, at + size))
		at += size
	last.written = PackedByteArray()
	return frames


func _failed(subject, error):
	events.append("failed %s %s" % [subject, StemcallError.Code.find_key(error.code)])


func _closed(code, _reason):
	events.append("closed " + StemcallError.Code.find_key(code))


func _reconnecting(code, _reason, _delay):
	events.append("reconnecting " + StemcallError.Code.find_key(code))


func _link_changed(online):
	events.append("resumed" if online else "lost")


## It moves one byte at a time, so every frame is split everywhere.
class Pipe:
	extends StemcallTransport
	var unread = PackedByteArray()
	var written = PackedByteArray()
	var closed = false
	var full = false
	var _read = 0

	func queue(frame):
		var size = frame.size()
		while size >= 0x80:
			unread.append(size & 0x7f | 0x80)
			size >>= 7
		unread.append(size)
		unread.append_array(frame)

	func send(bytes):
		if full:
			return 0
		written.append(bytes[0])
		return 1

	func receive():
		var next = unread.slice(_read, _read + 1)
		_read += next.size()
		return next

	func close():
		closed = true
