class_name StemcallReader
extends RefCounted
## Checks and reads the plain parts of a frame. The first broken rule stays in [member error], and
## from then on every read gives zero.

const MAX_IDENT := (1 << 53) - 1

var error: StemcallError

var _bytes: PackedByteArray
var _position: int
var _end: int


func _init(bytes: PackedByteArray, start: int, stop: int) -> void:
	_bytes = bytes
	_position = start
	_end = stop


func remaining() -> int:
	return 0 if error else _end - _position


## Says whether all is well so far.
func require(holds: bool, broken_rule: String, code := StemcallError.Code.MALFORMED) -> bool:
	if not holds and error == null:
		error = StemcallError.new(code, broken_rule)
	return error == null


func end() -> bool:
	return require(_position == _end, "bytes are left over")


## Eight bytes give their bits as they are, since an int has no more.
func integer(size: int, signed := false) -> int:
	if not _take(size):
		return 0
	var at := _position - size
	match size:
		1:
			return _bytes.decode_s8(at) if signed else _bytes.decode_u8(at)
		2:
			return _bytes.decode_s16(at) if signed else _bytes.decode_u16(at)
		4:
			return _bytes.decode_s32(at) if signed else _bytes.decode_u32(at)
	return _bytes.decode_s64(at)


func flag() -> bool:
	var value := integer(1)
	require(value <= 1, "a bool or a nullable's first byte is neither 0 nor 1")
	return value == 1


func ident() -> int:
	var value := integer(8)
	require(value >= 0 and value <= MAX_IDENT, "an ident is outside 0 to 2^53-1")
	return value


## A broken varint is the frame's error, even inside a value.
func varint() -> int:
	var value := 0
	var shift := 0
	while error == null and _position < _end and shift < 56:
		var digit := _bytes[_position]
		_position += 1
		value |= (digit & 0x7f) << shift
		shift += 7
		if digit < 0x80 and value <= MAX_IDENT:
			return value
	require(false, "a varint is incomplete, or over 2^53-1", StemcallError.Code.PROTOCOL)
	return 0


func next_is(byte: int) -> bool:
	return remaining() > 0 and _bytes[_position] == byte


func real(size: int) -> float:
	if not _take(size):
		return 0.0
	var at := _position - size
	var value := _bytes.decode_float(at) if size == 4 else _bytes.decode_double(at)
	require(is_finite(value), "a float is NaN or infinite")
	return value


## A count of things that take at least so many bytes each.
func count(min_bytes: int) -> int:
	var value := integer(4, true)
	require(value >= 0, "a count is negative")
	require(value * min_bytes <= remaining(), "a count is more than the remaining bytes can hold")
	return 0 if error else value


func raw(size: int) -> PackedByteArray:
	return _bytes.slice(_position - size, _position) if _take(size) else PackedByteArray()


func string() -> String:
	var utf8 := raw(count(1))
	if not require(not utf8.has(0), "a string holds NUL"):
		return ""
	# Godot drops a leading U+FEFF, so a space goes in front. It also repairs invalid UTF-8, which then
	# doesn't encode to the same bytes.
	var text := (PackedByteArray([32]) + utf8).get_string_from_utf8().substr(1)
	return text if require(text.to_utf8_buffer() == utf8, "a string is not valid UTF-8") else ""


## The code and the reason of a Fail or a Close.
func failure() -> StemcallError:
	var code := integer(1) as StemcallError.Code
	return StemcallError.new(code, string())


## Moves past the next bytes, and gives a reader of just those, with an error of its own.
func part(size: int) -> StemcallReader:
	var start := _position
	_take(size)
	return StemcallReader.new(_bytes, start, _position)


func _take(size: int) -> bool:
	if require(size <= _end - _position, "the bytes end too early"):
		_position += size
	return error == null
