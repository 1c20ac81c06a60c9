class_name StemcallContract
extends RefCounted
## The declared types, calls and kinds, which [StemContract] fills in, and the known hstrings.

const Form := StemcallType.Form
const MIN_INT := -9223372036854775807 - 1
const MAX_INT := 9223372036854775807
## 0xcbf29ce484222325, as the int with those bits.
const FNV_OFFSET := -3750763034362895579
const FNV_PRIME := 0x100000001b3

var calls: Dictionary[int, StemcallCall] = {}
var kinds: Dictionary[String, StemcallKind] = {}
var has_properties := false
var has_history := false
var hstrings: Dictionary[int, String] = {0: ""}

var _types: Dictionary[String, StemcallType] = {
	"bool": StemcallType.new(Form.BOOL, TYPE_BOOL, 1),
	"int8": StemcallType.integer(1, -0x80, 0x7f),
	"uint8": StemcallType.integer(1, 0, 0xff),
	"int16": StemcallType.integer(2, -0x8000, 0x7fff),
	"uint16": StemcallType.integer(2, 0, 0xffff),
	"int32": StemcallType.integer(4, -0x80000000, 0x7fffffff),
	"uint32": StemcallType.integer(4, 0, 0xffffffff),
	"int64": StemcallType.integer(8, MIN_INT, MAX_INT),
	"uint64": StemcallType.integer(8, MIN_INT, MAX_INT),
	"ident": StemcallType.integer(8, 0, StemcallReader.MAX_IDENT),
	"float32": StemcallType.new(Form.REAL, TYPE_FLOAT, 4),
	"float64": StemcallType.new(Form.REAL, TYPE_FLOAT, 8),
	"string": StemcallType.new(Form.STRING, TYPE_STRING, 4),
	"hstring": StemcallType.new(Form.HSTRING, TYPE_STRING, 8),
	"any": StemcallType.new(Form.ANY, TYPE_NIL, 4),
	"Vector2": StemcallType.new(Form.VECTOR, TYPE_VECTOR2, 8),
	"Vector3": StemcallType.new(Form.VECTOR, TYPE_VECTOR3, 12),
	"Quaternion": StemcallType.new(Form.VECTOR, TYPE_QUATERNION, 16),
	"uint8[]": StemcallType.new(Form.BYTES, TYPE_PACKED_BYTE_ARRAY, 4),
}


func _notification(what: int) -> void:
	# A RefType may contain itself, and reference counts never free a cycle.
	if what == NOTIFICATION_PREDELETE:
		for type: StemcallType in _types.values():
			type.fields.clear()


## FNV-1a 64 of the UTF-8, and 0 for the empty text.
static func hash_of(text: String) -> int:
	var bits := FNV_OFFSET
	for byte in text.to_utf8_buffer():
		bits = (bits ^ byte) * FNV_PRIME
	return 0 if text.is_empty() else bits


func learn(text: String) -> void:
	hstrings[hash_of(text)] = text


## The type that a tag spells so.
func type_of(spelling: String) -> StemcallType:
	if not _types.has(spelling):
		_types[spelling] = _compose(spelling)
	_types[spelling].spelling = spelling
	return _types[spelling]


func _compose(spelling: String) -> StemcallType:
	var type: StemcallType
	if spelling.ends_with("?"):
		var present := type_of(spelling.trim_suffix("?"))
		type = StemcallType.new(Form.NULLABLE, TYPE_OBJECT if present.record_class else TYPE_NIL, 1)
		type.inner = present
		type.record_class = present.record_class
	elif spelling.contains("=>"):
		var halves := spelling.split("=>", true, 1)
		type = StemcallType.new(Form.DICTIONARY, TYPE_DICTIONARY, 4)
		type.key = type_of(halves[0])
		type.inner = type_of(halves[1])
	else:
		type = StemcallType.new(Form.ARRAY, TYPE_ARRAY, 4)
		type.inner = type_of(spelling.trim_suffix("[]"))
	return type


func _enum(name: String, base: String, members: Dictionary) -> void:
	_types[name] = StemcallType.new(Form.ENUM, TYPE_INT, _types[base].min_bytes)
	_types[name].inner = type_of(base)
	_types[name].members = members.values()


func _record(name: String, form: Form, record_class: GDScript, min_bytes: int) -> void:
	_types[name] = StemcallType.new(form, TYPE_OBJECT, min_bytes)
	_types[name].record_class = record_class


func _fields(record: String, fields: Dictionary[String, String]) -> void:
	_types[record].fields = _resolve(fields)


## The options are named like the members of [StemcallCall], with the result as it is spelled.
func _call(
	id: int, name: String, parameters: Dictionary[String, String], options: Dictionary = {}
) -> void:
	var declared := StemcallCall.new()
	declared.id = id
	declared.name = name
	declared.parameters = _resolve(parameters)
	for option: String in options:
		if option == "result":
			declared.result = type_of(str(options[option]))
		else:
			declared.set(option, options[option])
	calls[id] = declared


func _kind(name: String, family: StemcallKind.Family, object_class: GDScript) -> void:
	kinds[name] = StemcallKind.new()
	kinds[name].family = family
	kinds[name].object_class = object_class


func _property(id: int, name: String, member: StringName, type: String, owned: bool) -> void:
	var property := StemcallProperty.new()
	property.id = id
	property.name = name
	property.member = member
	property.type = type_of(type)
	property.owned = owned
	kinds[name.get_slice(".", 0)].properties.append(property)
	has_properties = true


func _resolve(spelled: Dictionary[String, String]) -> Dictionary[String, StemcallType]:
	var resolved: Dictionary[String, StemcallType] = {}
	for name in spelled:
		resolved[name] = type_of(spelled[name])
	return resolved
