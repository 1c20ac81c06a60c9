class_name StemcallAckCounter
extends RefCounted
## Counts received frames, and says when an Ack is due.

const ACK_FRAMES := 64
const ACK_BYTES := 16 << 10

var _received := 0
var _reported := 0
var _unreported_bytes := 0


## Says whether an Ack is due.
func count(bytes: int) -> bool:
	_received += 1
	_unreported_bytes += bytes
	return _received - _reported >= ACK_FRAMES or _unreported_bytes >= ACK_BYTES


## The count to tell the host now.
func report() -> int:
	_unreported_bytes = 0
	_reported = _received
	return _received
