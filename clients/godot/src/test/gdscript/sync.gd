extends FakeHost
## What the shared world frames and the real-time scenario leave to each language.


func test_a_refresh_keeps_memberships():
	var player = arrive()
	var cave = frame(14, [[8], hex("01 01"), "deep"])
	deliver([frame(20, [hex("01 02"), "Cave"]), cave, frame(18, [[8], [7], true]), cave])
	deliver([frame(14, [[7], hex("05 00")])])
	Expect.equal([player, "deep"], [client.player, player.areas[0].name])
	Expect.equal(["ann", ["keeper"]], [client.account, client.roles])


func test_an_entity_moves_between_areas():
	arrive()
	client.placed.connect(func(entity): events.append("placed %s" % entity))
	deliver([kind(1, "Room"), frame(14, [[8], hex("01 01"), "a"]), frame(14, [[9], hex("02 01"), "b"])])
	deliver([kind(2, "Crate"), frame(14, [[10], hex("03 02"), [8], [99]]), frame(17, [[10], [9], [99]])])
	var crate = client.objects[10]
	Expect.equal(["placed Crate 10"], events)
	Expect.equal(["b", [crate], null, 99], [crate.area.name, crate.area.entities, crate.owner, crate.owner_id])
	Expect.equal([], client.objects[8].entities)


func test_a_patch_neither_changes_nor_uses_the_games_array():
	arrive()
	var pawn = spawn(1, "Pawn")
	deliver([frame(16, [hex("03 01 0d 00"), 2, 5, 6])])
	var held = pawn.trail
	held[0] = 99
	deliver([frame(16, [hex("03 01 08 01 01 01 01"), 7])])
	Expect.equal([[99, 6], [5, 7]], [held, pawn.trail])


func test_a_quantized_struct_has_a_lane_for_each_float():
	arrive()
	var control = id("Property Slot.Control:Control{Vector2{float32 x,float32 y} Blend,float64 Lanes}")
	deliver([frame(20, [hex("01 03"), "Slot", control, "Control", hex("02 03"), 1.0, 10.0])])
	deliver([frame(14, [[9], hex("01 01"), [0], [0], hex("00 04 04 05")])])
	var value = client.objects[9].control
	Expect.equal([Vector2(0.1, 0.2), -0.3], [value.blend, value.lanes])


func test_an_integer_is_smoothed_and_a_rotation_takes_the_short_way():
	arrive()
	var slot = spawn(1, "Slot")
	deliver([frame(19, [0]), frame(16, [hex("03 03"), PackedFloat32Array([0, 0, 0, 1]).to_byte_array()])])
	Expect.equal([1.0, 0.0], [slot.smooth_.internal.w, slot.smooth_.value])
	now = 50
	var turned = PackedFloat32Array([0.8, 0, 0, -0.6]).to_byte_array()
	deliver([frame(19, [50]), frame(16, [hex("03 03"), turned, hex("03 04 05")])])
	poll_at(113)
	var half = slot.smooth_.internal
	Expect.equal([-43, 90, 243], [half.x, half.w, slot.smooth_.value].map(func(value): return roundi(value * 100)))


func test_a_prediction_changes_only_its_own_copy():
	arrive()
	var slot = spawn(1, "Slot")
	deliver([frame(16, [hex("03 02 09 00"), 1, 5])])
	var reused = [1]
	var control = slot.control_.controller(
		func(): return [reused, "", true, Vector3.ZERO],
		func(state, add, _text, _flag, _vector): state.predicted[0].x += add.pop_back()
	)
	poll_at(0)
	reused[0] = 10
	poll_at(100)
	deliver([frame(22, [byte(0)])])
	Expect.equal([16, 5], [slot.predicted_.predicted[0].x, slot.predicted[0].x])
	control.stop()
	Expect.equal([5, 0.0], [slot.predicted_.predicted[0].x, slot.smooth_.smooth + slot.smooth_.value])


func test_a_control_ends_with_its_object_or_a_bad_sample():
	arrive()
	var controls = []
	for sampled in [[Vector2.ZERO], [Vector2(NAN, 0)], Vector2.ZERO]:
		controls.append(spawn(controls.size() + 1, "Pawn").control.walk(func(): return sampled, func(_state, _by): pass))
	deliver([frame(15, [[1]])])
	poll_at(60)
	Expect.equal(["failed Walk MALFORMED", "failed Walk MALFORMED"], events)
	Expect.equal([frame(23, [id("Server Pawn.Walk(Vector2{float32 x,float32 y} by)"), 1, [1], 0, 0])], sent())
	Expect.equal([false, false, false], controls.map(func(control): return control.running))
