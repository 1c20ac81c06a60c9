class_name StemcallConnection
extends RefCounted
## One ordered stream of counted frames, over as many links as it takes: Hello, Ping, Ack, Close
## and resume.

## A counted frame. If the reader has an error afterwards, the connection closes.
signal received(kind: int, body: StemcallReader)
signal link_changed(online: bool)
signal closed(error: StemcallError)

enum State { NEW, GREETING, ONLINE, BACKING_OFF, CLOSED }

const VERSION := 2
const CAN_RESUME := 1
const RESUMING := 2
const FRAME_ALLOWANCE_BYTES := 32
## The payload ceiling bounds each call, but an Appear holds many values.
const MAX_WORLD_FRAME_BYTES := 32 << 20
## So that a flood can't hold the game's frame forever.
const MAX_BYTES_PER_POLL := 1 << 20
const FIRST_BACKOFF_MSEC := 250
const MAX_BACKOFF_MSEC := 5000
const NEVER := StemcallContract.MAX_INT
const MISCOUNTED := "the host acknowledged an invalid number of frames"

var options: StemcallOptions
var state := State.NEW
## The latest one; null before the first.
var welcome: StemcallWelcome

var _open_transport: Callable
var _guest_token: String
var _clock: StemcallHostClock
var _link: StemcallLink
var _queue := StemcallSendQueue.new()
var _acks := StemcallAckCounter.new()
## Not the global generator, whose sequence a game may rely on.
var _jitter := RandomNumberGenerator.new()
var _reading := false
var _backoff_msec := 0
## When the state ends by itself: the attempt fails, silence counts as loss, or the wait is over.
var _state_deadline := 0
var _resume_deadline := 0
var _online_since := 0


func _init(client_options: StemcallOptions, clock: StemcallHostClock) -> void:
	options = client_options
	_clock = clock


## The guest token stands in while the options have none.
func open(open_transport: Callable, guest_token: String) -> void:
	_guest_token = guest_token
	_open_transport = open_transport
	_greet()


func now() -> int:
	return options.clock.call()


func drop_link() -> void:
	if state == State.ONLINE:
		_link.transport.fault = "the client dropped the connection"


func buffered_bytes() -> int:
	return _queue.bytes + (_link.unsent_bytes() if _link and not _resumable() else 0)


## Sends a counted frame now, or after the resume. Those from handlers go out together. It gives
## the frame's serial number.
func send(writer: StemcallWriter) -> int:
	var serial := enqueue(writer)
	if state == State.ONLINE and not _reading:
		_flush()
	return serial


## The frame goes out with the next one.
func enqueue(writer: StemcallWriter) -> int:
	return 0 if state == State.CLOSED else _queue.add(writer.finish())


## Null unless the link is one that another thread may send on.
func keep_alive() -> StemcallKeepAlive:
	if state != State.ONLINE or _link.transport is not StemcallWebSocket or welcome.idle_msec == 0:
		return null
	return StemcallKeepAlive.new(_link, welcome.idle_msec, options.keep_alive_msec)


## Stops a frame from being sent, or sent again. Says whether it never left the client.
func withdraw(serial: int) -> bool:
	return _queue.withdraw(serial)


func poll() -> void:
	if state == State.BACKING_OFF and now() >= _state_deadline:
		_greet()
	if _link == null:
		return
	# Reading comes before the deadline, so that a frozen game finds what arrived meanwhile.
	_reading = true
	var drained := _read()
	_reading = false
	if _link == null:
		return
	var ping := _clock.take_due_ping(now()) if state == State.ONLINE else 0
	if ping != 0:
		_link.write(StemcallWriter.new(StemcallFrame.PING).integer(8, ping).finish())
	_flush()
	if drained and _link.transport.fault:
		_lose(_link.transport.fault)
	elif drained and now() >= _state_deadline:
		_lose("the host stopped responding")


func close(why: StemcallError) -> void:
	if _can_send():
		_queue.send(_link, NEVER, _resumable())
	if _link:
		_link.write(StemcallWriter.new(StemcallFrame.CLOSE).failure(why).finish())
		_link.flush()
	_end(why)


func _can_send() -> bool:
	return state == State.ONLINE and _link.transport.fault.is_empty()


## Frames stay in the queue, where they can be withdrawn, until the link has sent all before them.
func _flush() -> void:
	_link.flush()
	while _can_send() and _queue.has_waiting() and _link.unsent_bytes() == 0:
		_queue.send(_link, StemcallLink.MAX_MESSAGE_BYTES, _resumable())
		_link.flush()


func _resumable() -> bool:
	return welcome != null and not welcome.secret.is_empty()


func _greet() -> void:
	var flags := CAN_RESUME | RESUMING if welcome else CAN_RESUME if options.resume else 0
	var hello := StemcallWriter.new(StemcallFrame.HELLO)
	hello.integer(1, VERSION).integer(1, flags).string(options.token if options.token else _guest_token)
	if welcome:
		hello.string(welcome.secret).integer(8, _acks.report())
	var transport: StemcallTransport = _open_transport.call()
	_link = StemcallLink.new(transport)
	_link.write(hello.finish())
	state = State.GREETING
	_state_deadline = now() + options.connect_timeout_msec


## Says whether it read all that there was.
func _read() -> bool:
	var total := 0
	while _link and total < MAX_BYTES_PER_POLL:
		var count := _link.fill()
		if count == 0:
			return true
		total += count
		_receive_frames()
		if state == State.ONLINE:
			# The host keeps only a resumable client from hearing nothing.
			var watched := _resumable() and welcome.idle_msec > 0
			_state_deadline = now() + welcome.idle_msec if watched else NEVER
	return false


func _receive_frames() -> void:
	while _link:
		var ceiling := welcome.max_payload_bytes if welcome else 0
		var frame := _link.next_frame(maxi(ceiling + FRAME_ALLOWANCE_BYTES, MAX_WORLD_FRAME_BYTES))
		if frame == null:
			if _link.error:
				close(_link.error)
			return
		_receive(frame.integer(1), frame)
		if frame.error:
			close(StemcallError.new(StemcallError.Code.PROTOCOL, frame.error.reason))


func _receive(kind: int, body: StemcallReader) -> void:
	if kind == StemcallFrame.CLOSE:
		var why := body.failure()
		if body.end():
			_end(why)
	elif (kind == StemcallFrame.WELCOME) != (state == State.GREETING):
		body.require(false, "Welcome must come first, and once")
	elif kind == StemcallFrame.WELCOME:
		_arrive(StemcallWelcome.new(body), body)
	elif kind == StemcallFrame.PING:
		var host_msec := body.integer(8)
		if body.end():
			_answer_ping(host_msec)
	elif kind == StemcallFrame.PONG:
		_clock.on_pong(body.integer(8), now())
		body.end()
	elif kind == StemcallFrame.ACK:
		body.require(_queue.acknowledge(body.integer(8)), MISCOUNTED)
		body.end()
	elif StemcallFrame.is_counted(kind):
		if _acks.count(body.remaining()):
			_ack()
		received.emit(kind, body)


func _arrive(latest: StemcallWelcome, body: StemcallReader) -> void:
	var resuming := welcome != null
	body.require(latest.resumed == resuming, "Welcome and Hello disagree about resuming")
	if not body.require(_queue.acknowledge(latest.received), MISCOUNTED):
		return
	welcome = latest
	state = State.ONLINE
	_online_since = now()
	_clock.ping_soon()
	if resuming:
		_queue.resend(_link)
		link_changed.emit(true)


## After a pause the Ack will do, since a late Pong would spoil the host's measure of the round trip.
func _answer_ping(host_msec: int) -> void:
	_clock.on_host_ping(host_msec, now())
	if not _clock.waking or not _resumable():
		_link.write(StemcallWriter.new(StemcallFrame.PONG).integer(8, host_msec).finish())
	_ack()


func _ack() -> void:
	if _resumable():
		_link.write(StemcallWriter.new(StemcallFrame.ACK).integer(8, _acks.report()).finish())


func _lose(why: String) -> void:
	var lost_at := now()
	var was_online := state == State.ONLINE
	if was_online:
		_resume_deadline = lost_at + welcome.resume_msec
		# A link that drops as soon as it is back keeps its backoff.
		if lost_at - _online_since > FIRST_BACKOFF_MSEC:
			_backoff_msec = 0
	if not _resumable() or lost_at >= _resume_deadline:
		var what := "the link was lost: " if welcome else "could not connect: "
		_end(StemcallError.new(StemcallError.Code.UNAVAILABLE, what + why))
		return
	_unlink(State.BACKING_OFF)
	# Jitter keeps the clients of a whole host from coming back in step.
	_state_deadline = lost_at + _jitter.randi_range(_backoff_msec >> 1, _backoff_msec)
	_backoff_msec = clampi(_backoff_msec * 2, FIRST_BACKOFF_MSEC, MAX_BACKOFF_MSEC)
	if was_online:
		link_changed.emit(false)


func _end(why: StemcallError) -> void:
	if state != State.CLOSED:
		_unlink(State.CLOSED)
		closed.emit(why)


func _unlink(next: State) -> void:
	if _link:
		_link.close()
	_link = null
	state = next
