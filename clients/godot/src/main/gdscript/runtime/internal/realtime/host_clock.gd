class_name StemcallHostClock
extends RefCounted
## Estimates the round trip and the host's clock from Pings, in milliseconds. NAN stands for unknown.

const PING_EVERY_MSEC := 2000
const SMOOTHING := 0.125
const MAX_DRIFT_MSEC := 1000

## Whether to send Pings at all.
var wanted := false
## Whether this is the first poll after a pause.
var waking := false

var _next_ping_at := -INF
var _last_ping := 0
var _sent_at := NAN
var _last_round_trip := NAN
var _round_trip := NAN
var _offset := NAN


func round_trip() -> float:
	wanted = true
	return 0.0 if is_nan(_round_trip) else _round_trip


func host_time(now: float) -> float:
	wanted = true
	return Time.get_unix_time_from_system() * 1000 if is_nan(_offset) else now + _offset


func ping_soon() -> void:
	_next_ping_at = -INF


## What arrived during a pause has waited for an unknown time, so it measures nothing.
func on_poll(after_pause: bool) -> void:
	waking = after_pause
	if after_pause:
		_sent_at = NAN
		_last_round_trip = NAN
		ping_soon()


## The bytes of a Ping that is due now, or 0 for none.
func take_due_ping(now: float) -> int:
	if not wanted or now < _next_ping_at:
		return 0
	_sent_at = now
	_next_ping_at = now + PING_EVERY_MSEC
	_last_ping += 1
	return _last_ping


func on_pong(ping: int, now: float) -> void:
	if ping == _last_ping and not is_nan(_sent_at):
		var sample := now - _sent_at
		_sent_at = NAN
		_last_round_trip = sample
		_round_trip = sample if is_nan(_round_trip) else lerpf(_round_trip, sample, SMOOTHING)


func on_host_ping(host_msec: int, now: float) -> void:
	if not is_nan(_last_round_trip):
		var sample := host_msec + _last_round_trip / 2 - now
		_offset = lerpf(_offset, sample, SMOOTHING) if absf(sample - _offset) <= MAX_DRIFT_MSEC else sample
