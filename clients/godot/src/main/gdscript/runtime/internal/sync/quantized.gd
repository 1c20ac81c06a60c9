class_name StemcallQuantized
extends RefCounted
## Reads quantized values. Every broken rule is the frame's error.

const Form := StemcallType.Form
const MAX_COUNT := 1 << 48

var _lanes := PackedFloat64Array()
var _next := 0
var _body: StemcallReader
var _float32 := PackedFloat32Array([0.0])


## Without a slot, it skips the value.
func read(body: StemcallReader, column: StemcallKindTable.Column, slot: StemcallSlot) -> void:
	var first := body.varint()
	_lanes.resize(column.size)
	for i in column.size:
		var zigzag := first >> 1 if i == 0 else body.varint()
		if slot:
			var count := (0 if first & 1 else slot.counts[i]) + (zigzag >> 1 ^ -(zigzag & 1))
			body.require(absi(count) <= MAX_COUNT, "a quantized count is over 2^48")
			slot.counts[i] = count
			_lanes[i] = count * column.multiplier / column.divisor
	if slot:
		_body = body
		_next = 0
		slot.value = _value(slot.property.type)


func _value(type: StemcallType) -> Variant:
	match type.holder:
		TYPE_FLOAT:
			return _lane(type.min_bytes)
		TYPE_VECTOR2:
			return Vector2(_lane(4), _lane(4))
		TYPE_VECTOR3:
			return Vector3(_lane(4), _lane(4), _lane(4))
		TYPE_QUATERNION:
			return Quaternion(_lane(4), _lane(4), _lane(4), _lane(4))
	var record: RefCounted = type.record_class.new()
	for name in type.fields:
		record.set(name, _value(type.fields[name]))
	return record


func _lane(bytes: int) -> float:
	var number := _lanes[_next]
	_next += 1
	if bytes == 4:
		_float32[0] = number
		number = _float32[0]
	_body.require(is_finite(number), "a float is NaN or infinite")
	return number
