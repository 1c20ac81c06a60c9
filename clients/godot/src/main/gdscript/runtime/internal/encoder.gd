class_name StemcallEncoder
extends RefCounted
## Checks and writes one payload. If [member error] is set afterwards, don't send the frame.

const Form := StemcallType.Form

var error: StemcallError

var _writer: StemcallWriter
var _start: int
var _max_bytes: int
var _max_collection_size: int
var _depth := 0


func _init(writer: StemcallWriter, max_bytes: int, max_collection_size := 0) -> void:
	_writer = writer
	_start = writer.size()
	_max_bytes = max_bytes
	_max_collection_size = max_collection_size


## One value's encoding; empty if it doesn't fit its type.
static func bytes_of(type: StemcallType, value: Variant) -> PackedByteArray:
	var writer := StemcallWriter.new(0)
	var encoder := StemcallEncoder.new(writer, StemcallContract.MAX_INT)
	encoder.write("", type, value)
	return PackedByteArray() if encoder.error else encoder.payload()


static func same(type: StemcallType, first: Variant, second: Variant) -> bool:
	return bytes_of(type, first) == bytes_of(type, second)


func payload() -> PackedByteArray:
	return _writer.bytes_from(_start)


## Writes an argument or a result, which any error then names.
func write(subject: String, type: StemcallType, value: Variant) -> void:
	if error == null:
		_value(type, value)
		if _writer.size() - _start > _max_bytes:
			_refuse("the payload is over %d bytes" % _max_bytes, StemcallError.Code.TOO_LARGE)
		error = error._about(subject) if error else null


func _value(type: StemcallType, value: Variant) -> void:
	if error:
		return
	if not _holds(type, value):
		_refuse("expected %s, not %s" % [type.spelling, type_string(typeof(value))])
		return
	match type.form:
		Form.BOOL:
			_writer.integer(1, 1 if value else 0)
		Form.INTEGER, Form.ENUM:
			var number: int = value
			_integer(type, number)
		Form.REAL:
			var number: float = value
			_real(type.min_bytes, number)
		Form.STRING:
			_writer.string(str(value))
		Form.HSTRING:
			_writer.integer(8, StemcallContract.hash_of(str(value)))
		Form.ANY:
			var printer := StemcallJsonPrinter.new()
			_writer.string(printer.text_of(value))
			if printer.broken_rule:
				_refuse(printer.broken_rule)
		Form.VECTOR:
			for i in type.min_bytes >> 2:
				var component: float = value[i]
				_real(4, component)
		Form.STRUCT, Form.REF_TYPE:
			var record: Object = value
			_record(type, record)
		Form.BYTES:
			var bytes: PackedByteArray = value
			_limit(bytes.size())
			_writer.counted(bytes)
		Form.ARRAY, Form.DICTIONARY:
			_collection(type, value)
		Form.NULLABLE:
			_writer.integer(1, 0 if value == null else 1)
			if value != null:
				_value(type.inner, value)


## Forgiving where nothing is lost.
static func _holds(type: StemcallType, value: Variant) -> bool:
	match type.form:
		Form.ANY, Form.NULLABLE:
			return true
		Form.REAL:
			return value is float or value is int
		Form.STRING, Form.HSTRING:
			return value is String or value is StringName
		Form.ARRAY:
			return typeof(value) >= TYPE_ARRAY
		Form.STRUCT, Form.REF_TYPE:
			return is_instance_of(value, type.record_class)
	return typeof(value) == type.holder


func _integer(type: StemcallType, number: int) -> void:
	if type.form == Form.ENUM:
		if not type.members.has(number):
			_refuse("%d is no member of %s" % [number, type.spelling])
	elif number < type.lowest or number > type.highest:
		_refuse("%d is out of range for %s" % [number, type.spelling])
	_writer.integer(type.min_bytes, number)


func _real(bytes: int, number: float) -> void:
	if not is_finite(PackedFloat32Array([number])[0] if bytes == 4 else number):
		_refuse("a float is NaN or infinite")
	_writer.real(bytes, number)


func _record(type: StemcallType, record: Object) -> void:
	var step := 1 if type.form == Form.REF_TYPE else 0
	_depth += step
	if _depth > StemcallType.MAX_DEPTH:
		_refuse("RefTypes are nested over 32 deep")
	for name in type.fields:
		_value(type.fields[name], record.get(name))
	_depth -= step


func _collection(type: StemcallType, collection: Variant) -> void:
	_limit(len(collection))
	_writer.integer(4, len(collection))
	for each: Variant in collection:
		if type.key:
			_value(type.key, each)
		_value(type.inner, collection[each] if type.key else each)


func _limit(count: int) -> void:
	if _max_collection_size > 0 and count > _max_collection_size:
		var rule := "a collection of %d is over MaxCollectionSize %d"
		_refuse(rule % [count, _max_collection_size], StemcallError.Code.TOO_LARGE)


func _refuse(rule: String, code := StemcallError.Code.MALFORMED) -> void:
	if error == null:
		error = StemcallError.new(code, rule)
