class_name StemcallTrack
extends RefCounted
## The recent values of one smoothed property.

const MAX_SAMPLES := 256
const MIN_REST_MSEC := 250.0

var _timeline: StemcallTimeline
var _times: Array[float] = []
var _values: Array = []
var _last_gap := 0.0


func _init(timeline: StemcallTimeline, value: Variant) -> void:
	_timeline = timeline
	_append(timeline.latest, value)


func add(value: Variant, jumped: bool) -> void:
	var time := _timeline.latest
	var last_time := _times[-1]
	var gap := time - last_time
	if jumped:
		_append(time, _values[-1])
	elif gap == 0:
		_times.pop_back()
		_values.pop_back()
	else:
		var rested := gap > StemcallTimeline.MAX_GAP or gap > maxf(MIN_REST_MSEC, 2 * _last_gap)
		_last_gap = 0.0 if gap > StemcallTimeline.MAX_GAP else gap
		if not rested:
			_timeline.on_update_after(gap)
		# The move starts when the rest ended, and never before what has been shown already.
		var start := maxf(time - _timeline.interval if rested else last_time, _timeline.shown())
		if last_time < start and start < time:
			_append(start, _values[-1])
	_append(time, value)
	_drop_past(_timeline.shown())


## It never extrapolates.
func read() -> Variant:
	var shown := _timeline.shown()
	_drop_past(shown)
	if _times.size() == 1 or shown <= _times[0]:
		return _values[0]
	var part := inverse_lerp(_times[0], _times[1], shown)
	if _values[0] is not Quaternion:
		return lerp(_values[0], _values[1], part)
	# Godot's slerp refuses a quaternion that isn't normalized, as a zero or a quantized one is.
	var from: Quaternion = _values[0]
	var to: Quaternion = _values[1]
	var turned := from + ((-to if from.dot(to) < 0 else to) - from) * part
	return turned if turned.length() == 0 else turned.normalized()


func _append(time: float, value: Variant) -> void:
	_times.append(time)
	_values.append(value)


func _drop_past(shown: float) -> void:
	while _times.size() > MAX_SAMPLES or (_times.size() > 1 and _times[1] <= shown):
		_times.pop_front()
		_values.pop_front()
