class_name StemcallWorld
extends RefCounted
## The objects in sight. A frame is checked whole, then applied whole, and only then are its signals
## emitted.

signal appeared(object: StemcallObject)
signal vanished(object: StemcallObject)
signal changed(object: StemcallObject, property: StringName)
signal placed(entity: StemcallEntity)
signal member_changed(area: StemcallArea, player: StemPlayer, present: bool)
signal failed(subject: String, error: StemcallError)

const Family := StemcallKind.Family

## Oldest first.
var objects: Dictionary[int, StemcallObject] = {}
var controls: StemcallControls

var _connection: StemcallConnection
var _contract: StemcallContract
var _outgoing: StemcallOutgoing
var _decoder: StemcallStateDecoder
var _outdated: Array[StemcallProperty] = []


func _init(
	connection: StemcallConnection, contract: StemcallContract, outgoing: StemcallOutgoing
) -> void:
	_connection = connection
	_contract = contract
	_outgoing = outgoing
	controls = StemcallControls.new(connection, contract, outgoing)
	_decoder = StemcallStateDecoder.new(contract)


## Skips a kind of frame that it doesn't know, and one about an object that isn't in sight.
func receive(kind: int, body: StemcallReader) -> void:
	match kind:
		StemcallFrame.CHANGE:
			_change(body)
		StemcallFrame.TIME:
			var host_msec := body.integer(4)
			if body.end():
				_outgoing.timeline.on_time(host_msec)
		StemcallFrame.CONFIRM:
			var sequence := body.varint()
			if body.end():
				controls.confirm(sequence)
		StemcallFrame.KIND:
			_learn(body.varint(), StemcallKindTable.new(body, _contract), body)
		StemcallFrame.APPEAR:
			_appear(body)
		StemcallFrame.VANISH:
			var object := _find(body.ident())
			if body.end() and object:
				_vanish(object)
		StemcallFrame.JUMP:
			var object := _find(body.ident())
			if body.end() and object:
				object._jump()
		StemcallFrame.PLACE:
			_place(_find(body.ident()) as StemcallEntity, body.ident(), body.ident(), body)
		StemcallFrame.MEMBER:
			_member(_find(body.ident()) as StemcallArea, _find(body.ident()) as StemPlayer, body)


## Everything but the own player vanishes, newest first.
func clear() -> void:
	var ids := objects.keys()
	ids.reverse()
	for id: int in ids:
		if id != _connection.welcome.player_id:
			_vanish(objects[id])


func _find(id: int) -> StemcallObject:
	return objects.get(id)


func _learn(number: int, table: StemcallKindTable, body: StemcallReader) -> void:
	if body.error:
		return
	_decoder.tables[number] = table
	for property in table.missing:
		if property not in _outdated:
			_outdated.append(property)
			var reason := "the host declares %s differently, or not at all; generate the client again"
			failed.emit(property.name, StemcallError.new(StemcallError.Code.OUTDATED, reason % property.name))


func _appear(body: StemcallReader) -> void:
	var id := body.ident()
	var handle := body.varint()
	var table: StemcallKindTable = _decoder.tables.get(body.varint())
	if not body.require(table != null, "a kind's number is not bound"):
		return
	var name := body.string() if table.family == Family.AREA else ""
	var area_id := body.ident() if table.family == Family.ENTITY else 0
	var owner_id := body.ident() if table.family == Family.ENTITY else 0
	var known := _find(id)
	var blank := table.create()
	var object := known if known else blank._attach(id, table, self, _outgoing)
	var same := object.kind == table.name and object._table.family == table.family
	if not body.require(same, "an object appears again with another kind"):
		return
	object._table = table
	for slot in object._slots:
		slot.reset(blank)
	_decoder.read_appear(object, body)
	if body.error:
		return
	_decoder.bind(object, handle)
	objects[id] = object
	if object is StemcallArea:
		(object as StemcallArea).name = name
	var moved := object is StemcallEntity and _move(object as StemcallEntity, area_id, owner_id)
	var members := _publish(object, object._slots, known != null)
	object._jumped = false
	_report_refused()
	if known:
		_announce(object, moved, members)
	else:
		appeared.emit(object)


func _change(body: StemcallReader) -> void:
	_decoder.read_change(body)
	if body.error:
		return
	var subjects := _decoder.subjects
	var slots := _decoder.slots
	for i in slots.size():
		if slots[i]:
			subjects[i]._publish(slots[i])
	for object in subjects:
		object._jumped = false
		if object._prediction:
			object._prediction.on_change()
	_report_refused()
	for i in slots.size():
		if slots[i]:
			_emit_changed(subjects[i], slots[i].property.member)


func _vanish(object: StemcallObject) -> void:
	objects.erase(object.id)
	_decoder.unbind(object)
	object.alive = false
	object._stop_controls()
	if object is StemcallArea:
		(object as StemcallArea).players.clear()
	elif object is StemcallEntity:
		_leave_area(object as StemcallEntity)
	else:
		for area in (object as StemPlayer).areas:
			area.players.erase(object)
	object.vanished.emit()
	vanished.emit(object)


func _place(entity: StemcallEntity, area_id: int, owner_id: int, body: StemcallReader) -> void:
	if not body.end() or entity == null:
		return
	var lost: Array[StemcallSlot] = []
	if entity.owner_id == _connection.welcome.player_id and owner_id != entity.owner_id:
		var blank := entity._table.create()
		for slot in entity._slots:
			if slot.property.owned:
				slot.reset(blank)
				lost.append(slot)
	_move(entity, area_id, owner_id)
	_announce(entity, true, _publish(entity, lost, true))


## Says whether the area or the owner is new.
func _move(entity: StemcallEntity, area_id: int, owner_id: int) -> bool:
	var moved := area_id != entity.area_id or owner_id != entity.owner_id
	if area_id != entity.area_id:
		_leave_area(entity)
		entity.area_id = area_id
		if entity.area:
			entity.area.entities.append(entity)
	entity.owner_id = owner_id
	return moved


func _leave_area(entity: StemcallEntity) -> void:
	if entity.area:
		entity.area.entities.erase(entity)


func _member(area: StemcallArea, player: StemPlayer, body: StemcallReader) -> void:
	var present := body.flag()
	if not body.end() or area == null or player == null or area.players.has(player) == present:
		return
	if present:
		area.players.append(player)
	else:
		area.players.erase(player)
	member_changed.emit(area, player, present)


## Gives the members that it set.
func _publish(object: StemcallObject, slots: Array[StemcallSlot], if_different: bool) -> Array[StringName]:
	var members: Array[StringName] = []
	for slot in slots:
		var type := slot.property.type
		if if_different and (slot.stale or StemcallEncoder.same(type, slot.value, object.get(slot.property.member))):
			continue
		object._publish(slot)
		members.append(slot.property.member)
	if object._prediction:
		object._prediction.on_change()
	return members


func _announce(object: StemcallObject, moved: bool, members: Array[StringName]) -> void:
	if moved:
		placed.emit(object)
	for member in members:
		_emit_changed(object, member)


func _emit_changed(object: StemcallObject, member: StringName) -> void:
	object.changed.emit(member)
	changed.emit(object, member)


func _report_refused() -> void:
	for i in _decoder.refused:
		failed.emit(_decoder.subjects[i].kind, _decoder.refused[i])
