class_name StemcallSession
extends RefCounted
## Everything that lasts for one login.

var contract := StemContract.new()
var connection: StemcallConnection
var outgoing: StemcallOutgoing
var world: StemcallWorld
var incoming: StemcallIncoming


func _init(options: StemcallOptions, handlers: StemHandlers, clock: StemcallHostClock) -> void:
	connection = StemcallConnection.new(options, clock)
	outgoing = StemcallOutgoing.new(connection, contract)
	world = StemcallWorld.new(connection, contract, outgoing)
	incoming = StemcallIncoming.new(connection, contract, world, handlers)
	connection.received.connect(_receive)
	clock.wanted = clock.wanted or contract.has_properties


func poll(now: int) -> void:
	outgoing.timeline.now = now
	connection.poll()
	world.controls.run(now)
	outgoing.expire()


func _receive(kind: int, body: StemcallReader) -> void:
	match kind:
		StemcallFrame.CALL, StemcallFrame.REQUEST, StemcallFrame.RELAYED:
			incoming.receive(kind, body)
		StemcallFrame.REPLY:
			outgoing.receive_reply(body)
		StemcallFrame.FAIL:
			outgoing.receive_fail(body)
		StemcallFrame.INTERN:
			contract.learn(body.string())
			body.end()
		_:
			world.receive(kind, body)
