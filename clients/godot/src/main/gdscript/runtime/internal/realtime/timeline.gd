class_name StemcallTimeline
extends RefCounted
## The host's time as its frames date it, and the moment a little before that smoothed values show.
## All times are milliseconds.

## A longer gap is a pause, or a step of the host's clock.
const MAX_GAP := 1000.0
const FIRST_LAG := 100.0
const MARGIN := 20.0
const MAX_JITTER := 250.0
const JITTER_MEMORY := 4000.0
## By how much the shown time may run fast or slow while the lag adapts.
const MAX_SLEW := 0.1
const NO_STAMP := -1

## The local clock at the start of this poll, so that all of a game's frame shows one moment.
var now := 0.0
## The time of the latest frames, counted from the first.
var latest := 0.0
## The usual time between two updates of a moving value.
var interval := 50.0
## Whether the game has ever read a smoothed value.
var smoothing := false

var _stamp := NO_STAMP
## The highest recent difference between the local clock and a frame's time.
var _peak_transit := 0.0
var _lag := 0.0
var _advanced_to := 0.0


func on_time(host_msec: int) -> void:
	if _stamp == NO_STAMP:
		_stamp = host_msec
		_peak_transit = now
		_advanced_to = now
		_lag = now + FIRST_LAG
		return
	var elapsed := wrapi(host_msec - _stamp, -0x80000000, 0x80000000)
	if elapsed < 0 and elapsed > -MAX_GAP:
		return
	_advance()
	_stamp = host_msec
	elapsed = maxi(elapsed, 0)
	latest += elapsed
	var transit := now - latest
	var decayed := lerpf(_peak_transit, transit, minf(1, elapsed / JITTER_MEMORY))
	_peak_transit = clampf(decayed, transit, transit + MAX_JITTER)


## The interval grows quickly and shrinks slowly, because too short a delay makes motion stutter.
func on_update_after(gap: float) -> void:
	interval += (gap - interval) / (4 if gap > interval else 32)


func shown() -> float:
	if _stamp == NO_STAMP:
		return 0.0
	_advance()
	return _advanced_to - _lag


## The host's time that the screen shows, modulo 2^32; NO_STAMP before the first Time frame.
func seen() -> int:
	if _stamp == NO_STAMP or not smoothing:
		return _stamp
	return (_stamp + floori(minf(shown() - latest, MAX_GAP))) & 0xffffffff


func _advance() -> void:
	var target := _peak_transit + interval + MARGIN
	var step := MAX_SLEW * maxf(0, now - _advanced_to)
	_advanced_to = maxf(now, _advanced_to)
	_lag = target if _lag - target > MAX_GAP else move_toward(_lag, target, step)
