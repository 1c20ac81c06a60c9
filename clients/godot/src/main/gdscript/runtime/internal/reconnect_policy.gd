class_name StemcallReconnectPolicy
extends RefCounted
## Whether and when to log in again after the player has ended.

const Code := StemcallError.Code
## Never a kick, a ban, another login or a refused token.
const RETRIED: Array[Code] = [
	Code.UNAVAILABLE, Code.NOT_FOUND, Code.SHUTDOWN, Code.SLOW_READER, Code.TIMEOUT, Code.RATE_LIMITED
]
const FIRST_DELAY_MSEC := 500
const MAX_DELAY_MSEC := 15000
## After a player has lasted so long, the delays start again from the first.
const STABLE_MSEC := 10000

var _jitter := RandomNumberGenerator.new()
var _ceiling_msec := FIRST_DELAY_MSEC
var _ready_at := INF


func on_ready(now: int) -> void:
	_ready_at = now


func next_delay_msec(now: int) -> int:
	if now - _ready_at >= STABLE_MSEC:
		_ceiling_msec = FIRST_DELAY_MSEC
	_ready_at = INF
	var delay := _jitter.randi_range(_ceiling_msec >> 1, _ceiling_msec)
	_ceiling_msec = mini(_ceiling_msec * 2, MAX_DELAY_MSEC)
	return delay
