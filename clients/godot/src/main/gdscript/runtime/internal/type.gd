class_name StemcallType
extends RefCounted
## A declared type. Which members count depends on its form.

enum Form {
	BOOL,
	INTEGER,
	REAL,
	STRING,
	HSTRING,
	ANY,
	ENUM,
	VECTOR,
	STRUCT,
	REF_TYPE,
	BYTES,
	ARRAY,
	DICTIONARY,
	NULLABLE,
}

## The deepest nesting of RefTypes, and of the JSON in an `any`.
const MAX_DEPTH := 32

var form: Form
## What holds a value in GDScript. TYPE_NIL stands for Variant.
var holder: Variant.Type
## The fewest bytes that a value takes.
var min_bytes: int
## As a tag spells it.
var spelling: String
var lowest: int
var highest: int
var members: Array
var record_class: GDScript
var fields: Dictionary[String, StemcallType] = {}
var key: StemcallType
## An enum's integer, an array's element, a dictionary's value, or what a nullable holds.
var inner: StemcallType


func _init(its_form: Form, its_holder: Variant.Type, its_min_bytes: int) -> void:
	form = its_form
	holder = its_holder
	min_bytes = its_min_bytes


static func integer(bytes: int, low: int, high: int) -> StemcallType:
	var type := StemcallType.new(Form.INTEGER, TYPE_INT, bytes)
	type.lowest = low
	type.highest = high
	return type


## The engine class of a typed collection's values.
func native_class() -> StringName:
	return &"RefCounted" if holder == TYPE_OBJECT else &""


## How many floats make it up; 0 if it holds anything else.
func floats() -> int:
	if form == Form.REAL or form == Form.VECTOR:
		return 1 if form == Form.REAL else min_bytes >> 2
	var total := 0
	for name: String in fields if form == Form.STRUCT else {}:
		if fields[name].floats() == 0:
			return 0
		total += fields[name].floats()
	return total


## Whether it is an array or a dictionary, unless null.
func patchable() -> bool:
	return inner.patchable() if form == Form.NULLABLE else holder >= TYPE_DICTIONARY
