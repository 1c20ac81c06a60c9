class_name StemcallState
extends RefCounted
## The base of a generated copy of an object's properties, which a prediction changes. It has no
## public member, so a property may have any name.

var _values: Array = []

var _slots: Array[StemcallSlot]
var _contract: StemcallContract
## A collection or a record is copied only when it is read, so a rewind costs nothing for the rest.
var _shared: Array[bool] = []


func _init(slots: Array[StemcallSlot], contract: StemcallContract) -> void:
	_slots = slots
	_contract = contract
	_rewind()


func _rewind() -> void:
	_values.clear()
	_shared.clear()
	for slot in _slots:
		_values.append(slot.value)
		_shared.append(typeof(slot.value) >= TYPE_OBJECT)


func _read(index: int) -> Variant:
	if _shared[index]:
		var type := _slots[index].property.type
		var bytes := StemcallEncoder.bytes_of(type, _values[index])
		_write(index, StemcallDecoder.new(StemcallReader.new(bytes, 0, bytes.size()), _contract).whole(type))
	return _values[index]


func _write(index: int, value: Variant) -> void:
	_values[index] = value
	_shared[index] = false
