class_name StemcallView
extends RefCounted
## The base of an object's generated `smooth`, `predicted` and `control`. It has no public member,
## so a property or a call may have any name.

var _object: StemcallObject


func _init(object: StemcallObject) -> void:
	_object = object


func _smooth(index: int) -> Variant:
	var timeline := _object._route.outgoing.timeline
	timeline.smoothing = true
	if _object._prediction:
		return _object._prediction.smooth(index)
	var slot := _object._slots[index]
	if slot.track == null:
		slot.track = StemcallTrack.new(timeline, slot.value)
	return slot.track.read()


func _predicted(index: int) -> Variant:
	if _object._prediction:
		return _object._prediction.predicted(index)
	return _object.get(_object._slots[index].property.member)


func _control(id: int, sample: Callable, simulate: Callable, state_class: GDScript) -> StemcallControl:
	var control := StemcallControl.new()
	control._sample = sample
	control._simulate = simulate
	var world: StemcallWorld = _object._world.get_ref()
	control.running = world != null
	if world:
		world.controls.start(_object, id, control, state_class)
	return control
