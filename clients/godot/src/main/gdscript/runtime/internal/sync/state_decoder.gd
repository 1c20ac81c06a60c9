class_name StemcallStateDecoder
extends RefCounted
## Checks the values of a Change or an Appear and puts them into slots, without touching what the
## game sees.

const ValueForm := StemcallFrame.ValueForm

## The object of each of the last frame's values, in its order.
var subjects: Array[StemcallObject] = []
## The slot of each; null if the value was skipped or refused.
var slots: Array[StemcallSlot] = []
## Why values were refused, by their place in [member subjects].
var refused: Dictionary[int, StemcallError] = {}
var tables: Dictionary[int, StemcallKindTable] = {}

var _contract: StemcallContract
var _handles: Dictionary[int, StemcallObject] = {}
var _quantized := StemcallQuantized.new()


func _init(contract: StemcallContract) -> void:
	_contract = contract


func bind(object: StemcallObject, handle: int) -> void:
	unbind(object)
	object._handle = handle
	_handles[handle] = object


func unbind(object: StemcallObject) -> void:
	if _handles.get(object._handle) == object:
		_handles.erase(object._handle)


func read_appear(object: StemcallObject, body: StemcallReader) -> void:
	_begin()
	while body.remaining() > 0:
		_read_value(object, body.varint(), body)


func read_change(body: StemcallReader) -> void:
	_begin()
	while body.remaining() > 0:
		var key := body.varint()
		var object: StemcallObject = _handles.get(key >> 1)
		if body.require(object != null, "a handle is not bound"):
			_read_value(object, body.varint() if key & 1 else 0, body)


func _begin() -> void:
	subjects.clear()
	slots.clear()
	refused.clear()


func _read_value(object: StemcallObject, index: int, body: StemcallReader) -> void:
	if not body.require(index < object._table.columns.size(), "a property's index is out of range for its kind"):
		return
	var column := object._table.columns[index]
	var slot: StemcallSlot = object._slots[column.slot] if column.slot >= 0 else null
	if column.form == ValueForm.QUANTIZED:
		_quantized.read(body, column, slot)
	else:
		var variable := column.form == ValueForm.VARIABLE
		var part := body.part(body.varint() if variable else column.size)
		if slot and (body.error or not _read_part(slot, variable, part, body)):
			slot = null
	subjects.append(object)
	slots.append(slot)


## A bad value costs only itself: it may be an enum's member that is newer than this client.
func _read_part(slot: StemcallSlot, variable: bool, part: StemcallReader, body: StemcallReader) -> bool:
	if variable and slot.stale and not part.next_is(StemcallFrame.PatchOp.WHOLE):
		return false
	var value: Variant
	if variable:
		value = StemcallPatch.new(part, _contract).apply(slot)
	else:
		value = StemcallDecoder.new(part, _contract).whole(slot.property.type)
	slot.stale = part.error != null
	if not slot.stale:
		slot.value = value
	elif body.require(part.error.code != StemcallError.Code.PROTOCOL, part.error.reason):
		refused[subjects.size()] = part.error._about(slot.property.name)
	return not slot.stale
