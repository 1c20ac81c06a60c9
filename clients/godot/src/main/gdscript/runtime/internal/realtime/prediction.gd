class_name StemcallPrediction
extends RefCounted
## One controlled object: the host's latest values with the unconfirmed inputs applied again, and
## the corrections that are fading out.

const FADE_MSEC := 100.0
## The types to which a correction can be added.
const ADDITIVE: Array[Variant.Type] = [TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR3]

var controls: Array[StemcallControl] = []

var _state: StemcallState
var _contract: StemcallContract
var _timeline: StemcallTimeline
var _inputs: Array[SentInput] = []
## By the property's index, for the additive ones.
var _motions: Dictionary[int, Motion] = {}
var _rebased_at := 0.0
var _jumped := false


func _init(
	slots: Array[StemcallSlot], state_class: GDScript, contract: StemcallContract, timeline: StemcallTimeline
) -> void:
	_contract = contract
	_timeline = timeline
	_state = state_class.new(slots, contract)
	for i in slots.size():
		if slots[i].property.type.holder in ADDITIVE:
			_motions[i] = Motion.new(slots[i].value)


func unconfirmed() -> int:
	return _inputs.size()


func predicted(index: int) -> Variant:
	var value: Variant = _state._read(index)
	return value + _error(_motions[index]) if _motions.has(index) else value


## The last input's step is spread over its period, so that the value moves in every frame.
func smooth(index: int) -> Variant:
	var motion: Motion = _motions.get(index)
	if motion == null or motion.mover == null:
		return predicted(index)
	var done := clampf((_timeline.now - motion.mover._tick_at) / motion.mover._period, 0, 1)
	return predicted(index) - motion.step * (1 - done)


## A control's period has ended.
func rest(control: StemcallControl) -> void:
	for motion: Motion in _motions.values():
		if motion.mover == control:
			motion.mover = null


func apply(control: StemcallControl, sequence: int, payload: StemcallReader) -> void:
	var input := SentInput.new()
	input.sequence = sequence
	input.control = control
	input.payload = payload.raw(payload.remaining())
	_inputs.append(input)
	var before := _state._values.duplicate()
	_simulate(input)
	for i in _motions:
		var motion := _motions[i]
		var step: Variant = _state._values[i] - before[i]
		if _length(step) > 0:
			motion.step = step
			motion.mover = control
			motion.max_error = maxf(motion.max_error, _length(step) * control._call.input_rate / 2)


func on_jump() -> void:
	_jumped = true


## With inputs under way, it isn't known which of them the values include until the Confirm.
func on_change() -> void:
	if _inputs.is_empty():
		_rebase()


func confirm(sequence: int) -> void:
	while not _inputs.is_empty() and _inputs[0].sequence <= sequence:
		_inputs.pop_front()
	_rebase()


static func _length(value: Variant) -> float:
	@warning_ignore("unsafe_method_access")
	return abs(value) if value is float else value.length()


func _rebase() -> void:
	var before := _state._values.duplicate()
	_state._rewind()
	for input in _inputs:
		_simulate(input)
	for i in _motions:
		var motion := _motions[i]
		motion.error = _error(motion) + (before[i] - _state._values[i])
		if _jumped or not _length(motion.error) <= motion.max_error:
			motion.error = motion.zero
			motion.mover = null
	_rebased_at = _timeline.now
	_jumped = false


## Each replay gets the arguments as the host decodes them.
func _simulate(input: SentInput) -> void:
	var reader := StemcallReader.new(input.payload, 0, input.payload.size())
	var arguments := StemcallDecoder.new(reader, _contract).arguments(input.control._call.parameters)
	if reader.error == null and input.control._simulate.is_valid():
		input.control._simulate.callv([_state] + arguments)


func _error(motion: Motion) -> Variant:
	return motion.error * exp(minf(0, _rebased_at - _timeline.now) / FADE_MSEC)


class SentInput:
	var sequence: int
	var control: StemcallControl
	var payload: PackedByteArray


class Motion:
	var zero: Variant
	var error: Variant
	var step: Variant
	## The control that made the step; null once the step is over.
	var mover: StemcallControl
	## Half a second at the highest speed so far. A larger correction is not smoothed.
	var max_error := 0.0

	func _init(value: Variant) -> void:
		zero = value * 0.0
		error = zero
