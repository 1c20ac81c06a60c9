class_name StemcallJsonPrinter
extends RefCounted
## Writes an `any`. Godot's own printer turns other values into text, and leaves control
## characters unescaped.

## Empty unless the value can't be sent.
var broken_rule := ""


func text_of(value: Variant, depth := 1) -> String:
	if value == null or value is bool:
		return JSON.stringify(value)
	if value is String or value is StringName:
		return _quote(str(value))
	if value is int or value is float:
		return _number(value)
	if not (value is Dictionary or value is Array):
		broken_rule = "a value of type any can't hold %s" % type_string(typeof(value))
	elif depth > StemcallType.MAX_DEPTH:
		broken_rule = "JSON is nested over 32 deep"
	return "" if broken_rule else _collection(value, depth)


func _collection(collection: Variant, depth: int) -> String:
	var parts := PackedStringArray()
	for each: Variant in collection:
		if collection is Array:
			parts.append(text_of(each, depth + 1))
		elif each is String or each is StringName:
			parts.append(_quote(str(each)) + ":" + text_of(collection[each], depth + 1))
		else:
			broken_rule = "a JSON key must be a string"
	return ("[%s]" if collection is Array else "{%s}") % ",".join(parts)


func _number(value: Variant) -> String:
	var number: float = value
	var fits_int := number >= -9223372036854775808.0 and number < 9223372036854775808.0
	if not is_finite(number) or (value is int and not (fits_int and int(number) == value)):
		broken_rule = "a JSON number must be finite, and one that a double holds exactly"
		return ""
	if fits_int and number == floorf(number):
		return str(int(number))
	return JSON.stringify(number, "", false, true)


static func _quote(text: String) -> String:
	var escaped := text.replace("\\", "\\\\").replace('"', '\\"')
	for control in range(1, 32):
		escaped = escaped.replace(String.chr(control), "\\u%04x" % control)
	return '"' + escaped + '"'
