class_name StemcallWriter
extends RefCounted
## Builds one frame. It checks nothing: [StemcallEncoder] does.

var _body := StreamPeerBuffer.new()


func _init(kind: int) -> void:
	_body.put_u8(kind)


func size() -> int:
	return _body.get_size()


func bytes_from(start: int) -> PackedByteArray:
	return _body.data_array.slice(start)


func integer(bytes: int, value: int) -> StemcallWriter:
	match bytes:
		1:
			_body.put_u8(value & 0xff)
		2:
			_body.put_u16(value & 0xffff)
		4:
			_body.put_u32(value & 0xffffffff)
		_:
			_body.put_64(value)
	return self


func real(bytes: int, value: float) -> void:
	if bytes == 4:
		_body.put_float(value)
	else:
		_body.put_double(value)


func counted(bytes: PackedByteArray) -> StemcallWriter:
	_body.put_32(bytes.size())
	_body.put_data(bytes)
	return self


func string(text: String) -> StemcallWriter:
	return counted(text.to_utf8_buffer())


## The code and the reason of a Fail or a Close.
func failure(error: StemcallError) -> StemcallWriter:
	return integer(1, error.code).string(error.reason)


## The whole frame, with its size in front.
func finish() -> PackedByteArray:
	var frame := PackedByteArray()
	var rest := size()
	while rest >= 0x80:
		frame.append(rest & 0x7f | 0x80)
		rest >>= 7
	frame.append(rest)
	frame.append_array(_body.data_array)
	return frame
