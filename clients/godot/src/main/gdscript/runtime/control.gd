class_name StemcallControl
extends RefCounted
## One Input call of one object, which is sampled, sent and predicted until it stops.

var running := true

@warning_ignore_start("unused_private_class_variable")
var _call: StemcallCall
var _sample: Callable
var _simulate: Callable
var _period := 0.0
var _due_at := 0.0
var _tick_at := 0.0
## Weak, because the object's prediction holds its controls.
var _object: WeakRef


func stop() -> void:
	var object: StemcallObject = _object.get_ref() if running else null
	running = false
	if object:
		object._prediction.controls.erase(self)
		if object._prediction.controls.is_empty():
			object._prediction = null
