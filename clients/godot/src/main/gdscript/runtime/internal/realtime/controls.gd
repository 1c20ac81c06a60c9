class_name StemcallControls
extends RefCounted
## Samples and sends the inputs of every controlled object.

## After a longer stall, the missed inputs are skipped rather than sent in a burst.
const MAX_CATCH_UP_MSEC := 100.0
const MAX_UNCONFIRMED_SECONDS := 2

var _connection: StemcallConnection
var _contract: StemcallContract
var _outgoing: StemcallOutgoing
## Stopped ones are removed between runs, because the game may stop one during a run.
var _all: Array[StemcallControl] = []


func _init(
	connection: StemcallConnection, contract: StemcallContract, outgoing: StemcallOutgoing
) -> void:
	_connection = connection
	_contract = contract
	_outgoing = outgoing


func start(object: StemcallObject, id: int, control: StemcallControl, state_class: GDScript) -> void:
	control.running = object.alive and _connection.state != StemcallConnection.State.CLOSED
	if not control.running:
		return
	control._call = _contract.calls[id]
	control._period = 1000.0 / control._call.input_rate
	control._due_at = _connection.now()
	control._object = weakref(object)
	if object._prediction == null:
		object._prediction = StemcallPrediction.new(object._slots, state_class, _contract, _outgoing.timeline)
	var older := object._prediction.controls.duplicate()
	object._prediction.controls.append(control)
	for each: StemcallControl in older:
		if each._call == control._call:
			each.stop()
	_all.append(control)


func stop_all() -> void:
	for control in _all:
		control.stop()
	_all = []


func run(now: float) -> void:
	_all = _all.filter(func(control: StemcallControl) -> bool: return control.running)
	for control in _all:
		if now - control._due_at > MAX_CATCH_UP_MSEC + control._period:
			control._due_at = now
		while control.running and control._due_at <= now:
			control._tick_at = control._due_at
			control._due_at += control._period
			_tick(control, _object_of(control))


func confirm(sequence: int) -> void:
	for control in _all:
		if control.running:
			_object_of(control)._prediction.confirm(sequence)


static func _object_of(control: StemcallControl) -> StemcallObject:
	return control._object.get_ref()


func _tick(control: StemcallControl, object: StemcallObject) -> void:
	# A callable stops being valid when its node is freed.
	if not control._sample.is_valid() or not control._simulate.is_valid():
		control.stop()
		return
	var prediction := object._prediction
	prediction.rest(control)
	var full := prediction.unconfirmed() >= MAX_UNCONFIRMED_SECONDS * control._call.input_rate
	if full or _connection.state != StemcallConnection.State.ONLINE:
		return
	var arguments: Variant = control._sample.call()
	if arguments != null and control.running:
		var payload := _outgoing.send_input(control._call, object._route, arguments)
		if payload:
			prediction.apply(control, _outgoing.sequence, payload)
		else:
			control.stop()
