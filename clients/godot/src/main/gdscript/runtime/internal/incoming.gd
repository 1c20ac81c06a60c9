class_name StemcallIncoming
extends RefCounted
## The calls that this client receives. A handler runs only when its whole payload is valid.

signal failed(subject: String, error: StemcallError)

const Code := StemcallError.Code

var _connection: StemcallConnection
var _contract: StemcallContract
var _world: StemcallWorld
var _handlers: StemHandlers


func _init(
	connection: StemcallConnection,
	contract: StemcallContract,
	world: StemcallWorld,
	handlers: StemHandlers
) -> void:
	_connection = connection
	_contract = contract
	_world = world
	_handlers = handlers


func receive(kind: int, body: StemcallReader) -> void:
	var id := body.integer(4)
	var request := kind == StemcallFrame.REQUEST
	var ticket := body.integer(4) if request else 0
	var sender := body.ident() if kind == StemcallFrame.RELAYED else 0
	if not body.require(ticket != 0 or not request, "a request's ticket is 0"):
		return
	var declared: StemcallCall = _contract.calls.get(id)
	if not _handles(declared, kind):
		if request:
			var reason := "this client has no handler for the request"
			_fail(id, ticket, StemcallError.new(Code.UNKNOWN_CALL, reason))
		return
	var payload := body.part(body.remaining())
	var arguments := _arguments(declared, sender, payload)
	if payload.error:
		if request:
			_fail(id, ticket, payload.error)
		failed.emit(declared.name, payload.error)
	elif request:
		_answer(declared, ticket, arguments)
	else:
		Signal(_handlers, declared.handler).emit.callv(arguments)


func _handles(declared: StemcallCall, kind: int) -> bool:
	if declared == null or declared.handler.is_empty():
		return false
	if kind == StemcallFrame.REQUEST:
		return declared.request and _handler_of(declared).is_valid()
	return not declared.request and (declared.relayable or kind != StemcallFrame.RELAYED)


func _handler_of(declared: StemcallCall) -> Callable:
	return _handlers.get(declared.handler)


## A relay's sender, then the addressed object, then the declared arguments.
func _arguments(declared: StemcallCall, sender: int, payload: StemcallReader) -> Array:
	var leading := [sender] if declared.relayable else []
	if declared.on:
		var target: StemcallObject = _world.objects.get(payload.ident())
		var seen := target != null and target.kind == declared.on
		payload.require(seen, "the call's target is not visible to this client", Code.NOT_FOUND)
		leading.append(target)
	var max_bytes := declared.max_bytes_under(_connection.welcome.max_payload_bytes)
	if payload.remaining() > max_bytes:
		payload.require(false, "the arguments are over %d bytes" % max_bytes, Code.TOO_LARGE)
	if payload.error:
		return []
	var decoder := StemcallDecoder.new(payload, _contract, declared.max_collection_size)
	return leading + decoder.arguments(declared.parameters)


func _answer(declared: StemcallCall, ticket: int, arguments: Array) -> void:
	var result: Variant = await _handler_of(declared).callv(arguments)
	if result is StemcallError:
		var refusal: StemcallError = result
		_fail(declared.id, ticket, refusal)
		return
	var writer := StemcallWriter.new(StemcallFrame.REPLY).integer(4, ticket)
	var encoder := StemcallEncoder.new(writer, _connection.welcome.max_payload_bytes)
	if declared.result:
		encoder.write("result", declared.result, result)
	if encoder.error:
		push_error("%s was not answered. %s" % [declared.name, encoder.error])
		var error := StemcallError.new(Code.SCRIPT_ERROR, "the client's handler failed")
		_fail(declared.id, ticket, error)
	else:
		_connection.send(writer)


func _fail(id: int, ticket: int, error: StemcallError) -> void:
	var writer := StemcallWriter.new(StemcallFrame.FAIL)
	_connection.send(writer.integer(4, id).integer(4, ticket).failure(error))
