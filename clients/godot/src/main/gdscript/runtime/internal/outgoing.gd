class_name StemcallOutgoing
extends RefCounted
## The calls that this client makes, and its open requests.

signal failed(subject: String, error: StemcallError)

const NEVER := StemcallConnection.NEVER

var timeline := StemcallTimeline.new()
## The latest input's number.
var sequence := 0

var _connection: StemcallConnection
var _contract: StemcallContract
var _open: Dictionary[int, OpenRequest] = {}
var _ticket := 0
var _last_seen := StemcallTimeline.NO_STAMP
## No open request expires before this.
var _next_deadline := NEVER


func _init(connection: StemcallConnection, contract: StemcallContract) -> void:
	_connection = connection
	_contract = contract


## After the client has closed it does nothing, as a host's send to a player who has left.
func send(id: int, route: StemcallRoute, arguments: Array) -> void:
	var declared := _contract.calls[id]
	var writer := StemcallWriter.new(StemcallFrame.RELAY if route.audience else StemcallFrame.CALL)
	writer.integer(4, id)
	if route.audience:
		writer.integer(1, route.audience).integer(8, route.receiver)
	var error := _encode(declared, route, arguments, writer)
	if error == null:
		_transmit(declared, writer)
	elif _connection.state != StemcallConnection.State.CLOSED:
		failed.emit(declared.name, error)


## Gives a reader of the arguments that it sent; null if it sent nothing.
func send_input(declared: StemcallCall, route: StemcallRoute, sampled: Variant) -> StemcallReader:
	var writer := StemcallWriter.new(StemcallFrame.INPUT).integer(4, declared.id).integer(4, sequence + 1)
	var start := writer.size() + (8 if declared.on else 0)
	var error: StemcallError
	if sampled is Array and len(sampled) == declared.parameters.size():
		var arguments: Array = sampled
		error = _encode(declared, route, arguments, writer)
	else:
		var rule := "sample must return null, or an Array of its %d arguments" % declared.parameters.size()
		error = StemcallError.new(StemcallError.Code.MALFORMED, rule)
	if error:
		failed.emit(declared.name, error)
		return null
	sequence += 1
	_transmit(declared, writer)
	return StemcallReader.new(writer.bytes_from(0), start, writer.size())


## Sets the result's error at once if nothing was sent. Otherwise it settles later.
func request(id: int, route: StemcallRoute, arguments: Array, result: StemcallResult) -> void:
	_ticket = _ticket % 0xffffffff + 1
	while _open.has(_ticket):
		_ticket = _ticket % 0xffffffff + 1
	var open := OpenRequest.new()
	open.declared = _contract.calls[id]
	open.result = result
	var writer := StemcallWriter.new(StemcallFrame.REQUEST).integer(4, id).integer(4, _ticket)
	result.error = _encode(open.declared, route, arguments, writer)
	if result.ok:
		var own_msec := open.declared.timeout_msec
		var msec := own_msec if own_msec > 0 else _connection.welcome.request_msec
		open.deadline = _connection.now() + msec if msec > 0 else NEVER
		_next_deadline = mini(_next_deadline, open.deadline)
		_open[_ticket] = open
		open.serial = _transmit(open.declared, writer)


func receive_reply(body: StemcallReader) -> void:
	var open := _take(body.integer(4))
	if open == null:
		return
	var payload := body.part(body.remaining())
	var value: Variant = StemcallDecoder.new(payload, _contract).whole(open.declared.result)
	if payload.error:
		open.result._settle(payload.error._about(open.declared.name + "'s result"))
	else:
		open.result.set(&"value", value)
		open.result._settle(null)


func receive_fail(body: StemcallReader) -> void:
	var id := body.integer(4)
	var ticket := body.integer(4)
	var error := body.failure()
	if not body.end():
		return
	if ticket == 0:
		failed.emit(_contract.calls[id].name if _contract.calls.has(id) else "0x%08x" % id, error)
	elif _open.has(ticket):
		_take(ticket).result._settle(error)


func expire() -> void:
	var now := _connection.now()
	if now >= _next_deadline:
		_fail_those(now, "got no answer in time")


func abandon(why: String) -> void:
	_fail_those(NEVER, "was open when the client closed: " + why)


func _fail_those(due_by: int, what: String) -> void:
	_next_deadline = NEVER
	# Code that awaits may make requests or close the client, so this walks a copy of the keys.
	for ticket: int in _open.keys():
		var open: OpenRequest = _open.get(ticket)
		if open and open.deadline <= due_by:
			var unsent := _connection.withdraw(open.serial)
			var code := StemcallError.Code.UNAVAILABLE if unsent else StemcallError.Code.TIMEOUT
			var reason := open.declared.name + (" was never sent, and " if unsent else " ") + what
			_take(ticket).result._settle(StemcallError.new(code, reason))
		elif open:
			_next_deadline = mini(_next_deadline, open.deadline)


func _take(ticket: int) -> OpenRequest:
	var open: OpenRequest = _open.get(ticket)
	_open.erase(ticket)
	return open


## A call to the server follows the time that the screen shows, if the host keeps a history.
func _transmit(declared: StemcallCall, writer: StemcallWriter) -> int:
	var seen := timeline.seen() if _contract.has_history and not declared.relayable else _last_seen
	if seen != _last_seen:
		_last_seen = seen
		_connection.enqueue(StemcallWriter.new(StemcallFrame.SEEN).integer(4, seen))
	return _connection.send(writer)


func _encode(
	declared: StemcallCall, route: StemcallRoute, arguments: Array, writer: StemcallWriter
) -> StemcallError:
	if _connection.state == StemcallConnection.State.CLOSED:
		return StemcallError.new(StemcallError.Code.UNAVAILABLE, "the client has closed")
	if _connection.buffered_bytes() >= _connection.options.max_buffered_bytes:
		var reason := "the send buffer is full (max_buffered_bytes)"
		return StemcallError.new(StemcallError.Code.UNAVAILABLE, reason)
	if declared.on:
		writer.integer(8, route.target)
	var max_bytes := declared.max_bytes_under(_connection.welcome.max_payload_bytes)
	var encoder := StemcallEncoder.new(writer, max_bytes, declared.max_collection_size)
	var index := 0
	for name in declared.parameters:
		encoder.write("argument " + name, declared.parameters[name], arguments[index])
		index += 1
	return encoder.error


class OpenRequest:
	var declared: StemcallCall
	var result: StemcallResult
	var deadline: int
	var serial: int
