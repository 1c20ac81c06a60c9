class_name StemcallDecoder
extends RefCounted
## Checks and decodes one payload. A broken rule ends up in the reader's error, and nothing is
## allocated for a count that the remaining bytes can't hold.

const Form := StemcallType.Form

var _reader: StemcallReader
var _contract: StemcallContract
var _max_collection_size: int
var _depth := 0


func _init(reader: StemcallReader, contract: StemcallContract, max_collection_size := 0) -> void:
	_reader = reader
	_contract = contract
	_max_collection_size = max_collection_size


## Reads the rest of the payload as a call's arguments.
func arguments(parameters: Dictionary[String, StemcallType]) -> Array:
	var values := []
	for name in parameters:
		values.append(read(parameters[name]))
		if _reader.error:
			_reader.error = _reader.error._about("argument " + name)
			break
	_reader.end()
	return values


## Reads the rest of the payload as one value, or as none for a null type.
func whole(type: StemcallType) -> Variant:
	var value: Variant = read(type) if type else null
	_reader.end()
	return value


func read(type: StemcallType) -> Variant:
	match type.form:
		Form.BOOL:
			return _reader.flag()
		Form.INTEGER:
			var number := _reader.integer(type.min_bytes, type.lowest < 0)
			_reader.require(number >= type.lowest and number <= type.highest, "out of range")
			return number
		Form.REAL:
			return _reader.real(type.min_bytes)
		Form.STRING:
			return _reader.string()
		Form.HSTRING:
			var bits := _reader.integer(8)
			_reader.require(_contract.hstrings.has(bits), "an hstring is not a known text")
			return _contract.hstrings.get(bits, "")
		Form.ANY:
			return StemcallJsonParser.new(_reader.string(), _reader).parse()
		Form.ENUM:
			var number: int = read(type.inner)
			_reader.require(type.members.has(number), "a number is not a member of " + type.spelling)
			return number
		Form.VECTOR:
			return _vector(type.holder)
		Form.BYTES:
			return _reader.raw(_count(1))
		Form.ARRAY:
			return elements(type.inner, _count(type.inner.min_bytes))
		Form.DICTIONARY:
			return _dictionary(type.key, type.inner)
		Form.NULLABLE:
			return read(type.inner) if _reader.flag() else null
	return _record(type)


func elements(element: StemcallType, count: int) -> Array:
	var values := Array([], element.holder, element.native_class(), element.record_class)
	for i in count:
		values.append(read(element))
		if _reader.error:
			break
	return values


func _vector(holder: Variant.Type) -> Variant:
	var x := _reader.real(4)
	var y := _reader.real(4)
	if holder == TYPE_VECTOR2:
		return Vector2(x, y)
	var z := _reader.real(4)
	if holder == TYPE_VECTOR3:
		return Vector3(x, y, z)
	return Quaternion(x, y, z, _reader.real(4))


func _record(type: StemcallType) -> RefCounted:
	var step := 1 if type.form == Form.REF_TYPE else 0
	var record: RefCounted = type.record_class.new()
	_depth += step
	if _reader.require(_depth <= StemcallType.MAX_DEPTH, "RefTypes are nested over 32 deep"):
		for name in type.fields:
			record.set(name, read(type.fields[name]))
	_depth -= step
	return record


func _dictionary(key: StemcallType, value: StemcallType) -> Dictionary:
	var pairs := Dictionary(
		{}, key.holder, &"", null, value.holder, value.native_class(), value.record_class
	)
	for i in _count(key.min_bytes + value.min_bytes):
		var name: Variant = read(key)
		if not _reader.require(not pairs.has(name), "a dictionary has a duplicate key"):
			break
		pairs[name] = read(value)
	return pairs


func _count(min_bytes: int) -> int:
	var count := _reader.count(min_bytes)
	if _max_collection_size > 0 and count > _max_collection_size:
		var rule := "a collection is over MaxCollectionSize %d" % _max_collection_size
		_reader.require(false, rule, StemcallError.Code.TOO_LARGE)
		return 0
	return count
