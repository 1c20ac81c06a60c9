class_name StemcallKindTable
extends RefCounted
## A Kind frame: how the host sends one kind's properties, matched with those that this client
## declares.

const Family := StemcallKind.Family
const ValueForm := StemcallFrame.ValueForm

var family: int
var name: String
var columns: Array[Column] = []
## Null if this client has no class for the kind.
var declared: StemcallKind
## Declared properties that the host doesn't have in that form.
var missing: Array[StemcallProperty] = []


func _init(body: StemcallReader, contract: StemcallContract) -> void:
	family = body.integer(1)
	body.require(family in Family.values(), "a kind's family is not 1, 2 or 3")
	name = body.string()
	var named: StemcallKind = contract.kinds.get(name)
	var matching: Array[StemcallProperty] = []
	if named:
		missing.assign(named.properties)
	if named and named.family == family:
		declared = named
		matching = named.properties
	elif family == Family.PLAYER:
		declared = contract.kinds["Player"]
	while body.remaining() > 0:
		var id := body.integer(4)
		body.string()
		var column := Column.new(body)
		column.slot = matching.find_custom(func(each: StemcallProperty) -> bool: return each.id == id)
		columns.append(column)
		if column.slot >= 0:
			missing.erase(matching[column.slot])
			var fits := column.form != ValueForm.QUANTIZED or column.size == matching[column.slot].type.floats()
			body.require(fits, "a property's number of floats doesn't match its type")


## An object whose properties are zero.
func create() -> StemcallObject:
	if declared:
		return declared.object_class.new()
	if family == Family.AREA:
		return StemcallArea.new()
	return StemcallEntity.new()


## The form in which the host sends one property.
class Column:
	## Its index among the declared properties; -1 if this client skips it.
	var slot: int
	var form: int
	## The bytes of a fixed value, or the lanes of a quantized one.
	var size: int
	var multiplier: float
	var divisor: float

	func _init(body: StemcallReader) -> void:
		form = body.integer(1)
		body.require(form <= ValueForm.QUANTIZED, "a property's form is not known")
		if form == ValueForm.FIXED:
			size = body.varint()
		elif form == ValueForm.QUANTIZED:
			size = body.integer(1)
			multiplier = body.real(8)
			divisor = body.real(8)
			body.require(size > 0 and multiplier > 0 and divisor > 0, "a precision is not positive")
