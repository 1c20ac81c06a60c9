class_name StemcallObject
extends RefCounted
## A player, area or entity that this client sees. Only the client writes to its members.

## The named property has a new value.
@warning_ignore("unused_signal")
signal changed(property: StringName)
@warning_ignore("unused_signal")
signal vanished

var id: int
## The kind's declared name.
var kind: String
## False once it has vanished. If it comes back into sight, it is a new object.
var alive := true

var _route := StemcallRoute.new()
## Weak, because the world holds its objects.
var _world: WeakRef
var _table: StemcallKindTable
@warning_ignore("unused_private_class_variable")
var _handle := -1
var _slots: Array[StemcallSlot] = []
## Whether its next values follow a teleport.
var _jumped := false
## Null unless it is controlled.
var _prediction: StemcallPrediction


func _attach(
	its_id: int, table: StemcallKindTable, world: StemcallWorld, outgoing: StemcallOutgoing
) -> StemcallObject:
	id = its_id
	kind = table.name
	_table = table
	_world = weakref(world)
	_route.outgoing = outgoing
	_route.target = id
	if table.declared:
		for property in table.declared.properties:
			_slots.append(StemcallSlot.new(property))
	return self


func _publish(slot: StemcallSlot) -> void:
	set(slot.property.member, slot.shallow_copy())
	if slot.track:
		slot.track.add(slot.value, _jumped)


func _jump() -> void:
	_jumped = true
	if _prediction:
		_prediction.on_jump()


func _stop_controls() -> void:
	while _prediction:
		_prediction.controls[0].stop()


func _in_sight() -> Dictionary[int, StemcallObject]:
	var world: StemcallWorld = _world.get_ref()
	return world.objects if world else ({} as Dictionary[int, StemcallObject])


func _to_string() -> String:
	return "%s %d" % [kind, id]
