class_name StemcallKind
extends RefCounted
## A declared kind of object, with its synced properties.

enum Family { PLAYER = 1, AREA = 2, ENTITY = 3 }

var family := Family.PLAYER
var object_class: GDScript
var properties: Array[StemcallProperty] = []
