class_name StemcallJsonParser
extends RefCounted
## The JSON of an `any`, by the wire's rules. Godot's own parser takes repeated keys, trailing
## commas and numbers that overflow. A broken rule ends up in the reader's error.

const INVALID := "a value of type any is not valid JSON"
const UNHOLDABLE := "JSON text holds NUL or half a surrogate pair"
const DIGITS := "0123456789"
const WORDS: Dictionary[String, Variant] = {"null": null, "true": true, "false": false}

var _json: String
var _reader: StemcallReader
var _position := 0


func _init(json: String, reader: StemcallReader) -> void:
	_json = json
	_reader = reader


func parse() -> Variant:
	var value: Variant = _value(1)
	_reader.require(_position == _json.length(), INVALID)
	return value


func _value(depth: int) -> Variant:
	_skip(" \t\n\r")
	var value: Variant
	if _accept("["):
		value = _elements(depth)
	elif _accept("{"):
		value = _fields(depth)
	else:
		value = _scalar()
	_skip(" \t\n\r")
	return value


func _scalar() -> Variant:
	if _accept('"'):
		return _text()
	for word in WORDS:
		if _accept(word):
			return WORDS[word]
	return _number()


func _elements(depth: int) -> Array:
	var elements := []
	while _more("]", elements.is_empty(), depth):
		elements.append(_value(depth + 1))
	return elements


func _fields(depth: int) -> Dictionary:
	var fields := {}
	while _more("}", fields.is_empty(), depth):
		var key: Variant = _value(depth + 1)
		_reader.require(key is String and _accept(":"), INVALID)
		if _reader.require(not fields.has(key), "a JSON object has a duplicate key"):
			fields[key] = _value(depth + 1)
	return fields


func _more(closer: String, first: bool, depth: int) -> bool:
	_skip(" \t\n\r")
	_reader.require(depth <= StemcallType.MAX_DEPTH, "JSON is nested over 32 deep")
	return not _accept(closer) and _reader.require(first or _accept(","), INVALID)


func _number() -> float:
	var negative := _accept("-")
	var whole := "0" if _accept("0") else _digits()
	var fraction := _digits() if _accept(".") else ""
	var exponent := _exponent() if _accept("e") or _accept("E") else 0
	var number := StemcallDecimal.nearest(whole + fraction, exponent - fraction.length())
	_reader.require(is_finite(number), "a JSON number is not finite")
	return -number if negative else number


## Ten digits are already beyond any double, so the rest need not fit an int.
func _exponent() -> int:
	var negative := not _accept("+") and _accept("-")
	var size := _digits().lstrip("0").left(10).to_int()
	return -size if negative else size


func _digits() -> String:
	var start := _position
	_reader.require(_skip(DIGITS), INVALID)
	return _json.substr(start, _position - start)


func _text() -> String:
	var letters := PackedStringArray()
	while not _accept('"'):
		var letter := _json.substr(_position, 1)
		if not _reader.require(letter >= " ", INVALID):
			break
		_position += 1
		letters.append(_escape() if letter == "\\" else letter)
	return "".join(letters)


func _escape() -> String:
	if not _accept("u"):
		var index := '"\\/bfnrt'.find(_json.substr(_position, 1))
		_position += 1
		return '"\\/\b\f\n\r\t'[index] if _reader.require(index >= 0, INVALID) else ""
	var point := _unit()
	if point >> 10 == 0xd800 >> 10:
		var low := _unit() if _accept("\\u") else 0
		_reader.require(low >> 10 == 0xdc00 >> 10, UNHOLDABLE)
		point = 0x10000 + ((point & 0x3ff) << 10) + (low & 0x3ff)
	var holdable := point != 0 and point >> 11 != 0xd800 >> 11
	return String.chr(point) if _reader.require(holdable, UNHOLDABLE) else ""


func _unit() -> int:
	var digits := _json.substr(_position, 4)
	_position += 4
	var valid := digits.length() == 4 and digits.lstrip(DIGITS + "abcdefABCDEF").is_empty()
	return digits.hex_to_int() if _reader.require(valid, INVALID) else 0


## Says whether it moved.
func _skip(letters: String) -> bool:
	var start := _position
	while _position < _json.length() and letters.contains(_json[_position]):
		_position += 1
	return _position > start


func _accept(token: String) -> bool:
	var found := _json.substr(_position, token.length()) == token
	_position += token.length() if found else 0
	return found
