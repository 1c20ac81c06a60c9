class_name StemcallPatch
extends RefCounted
## The operations of one variable value. One that doesn't fit the value is the frame's error, with
## the code PROTOCOL.

const Form := StemcallType.Form
const PatchOp := StemcallFrame.PatchOp

var _reader: StemcallReader
var _decoder: StemcallDecoder


func _init(reader: StemcallReader, contract: StemcallContract) -> void:
	_reader = reader
	_decoder = StemcallDecoder.new(reader, contract)


## Gives the new value, and leaves the slot's as it is.
func apply(slot: StemcallSlot) -> Variant:
	var type := slot.property.type
	var collection := type.inner if type.form == Form.NULLABLE else type
	var value: Variant = null if _reader.next_is(PatchOp.WHOLE) else slot.shallow_copy()
	while _reader.remaining() > 0:
		var op := _reader.integer(1)
		if op == PatchOp.WHOLE:
			value = _decoder.read(type)
		elif _require(value != null and type.patchable(), "a patch is not for an array or a dictionary"):
			if collection.form == Form.DICTIONARY:
				var pairs: Dictionary = value
				_edit(pairs, collection, op)
			elif _require(op == PatchOp.SPLICE, "an array's patch is not a splice"):
				value = _splice(value, collection)
	return value


@warning_ignore_start("unsafe_method_access")
func _splice(old: Variant, type: StemcallType) -> Variant:
	var index := _reader.varint()
	var removed := _reader.varint()
	var count := _reader.varint()
	var bytes := type.form == Form.BYTES
	_require(index + removed <= len(old), "a splice is out of range")
	var fits := count <= _reader.remaining() and (bytes or count * type.inner.min_bytes <= _reader.remaining())
	if not _require(fits, "a splice adds more than its bytes hold"):
		return old
	var added: Variant = _reader.raw(count) as Variant if bytes else _decoder.elements(type.inner, count)
	if count == removed:
		for i in len(added):
			old[index + i] = added[i]
		return old
	var patched: Variant = old.slice(0, index)
	patched.append_array(added)
	patched.append_array(old.slice(index + removed))
	return patched


func _edit(pairs: Dictionary, type: StemcallType, op: int) -> void:
	if not _require(op == PatchOp.PUT or op == PatchOp.DELETE, "a dictionary's patch is neither a put nor a delete"):
		return
	var key: Variant = _decoder.read(type.key)
	if op == PatchOp.PUT:
		pairs[key] = _decoder.read(type.inner)
	else:
		_require(pairs.erase(key), "a patch deletes a missing key")


func _require(holds: bool, broken_rule: String) -> bool:
	return _reader.require(holds, broken_rule, StemcallError.Code.PROTOCOL)
