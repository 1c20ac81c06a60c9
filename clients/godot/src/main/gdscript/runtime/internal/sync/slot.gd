class_name StemcallSlot
extends RefCounted
## One property of one object, as the host last sent it. The object's member gets a copy, so the
## game may keep or change that.

var property: StemcallProperty
var value: Variant
## What the next quantized value is added to.
var counts := PackedInt64Array()
## After a value that this client refused, patches don't fit until the next whole value.
var stale := false
## Null until the property is read through `smooth`.
var track: StemcallTrack


func _init(declared: StemcallProperty) -> void:
	property = declared
	counts.resize(property.type.floats())


## Takes the zero value from a new object of its kind.
func reset(blank: StemcallObject) -> void:
	value = blank.get(property.member)
	counts.fill(0)
	stale = false


## A collection's elements are shared with the original.
func shallow_copy() -> Variant:
	if value == null or not property.type.patchable():
		return value
	@warning_ignore("unsafe_method_access")
	return value.duplicate()
