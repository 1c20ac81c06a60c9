class_name StemcallProperty
extends RefCounted
## A declared, synced property.

var id: int
## As declared, with its kind: Player.Gold.
var name: String
## Its name in GDScript.
var member: StringName
var type: StemcallType
## Whether only the owner is told the value.
var owned: bool
