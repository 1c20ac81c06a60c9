extends RefCounted
## The steps of clients/scenario/README.md, but for the wire vectors, which values.gd plays.

const Code = StemcallError.Code
const Audience = StemcallClient.Audience
const MAX_INT = 9223372036854775807

var a := Guest.new()
var b := Guest.new()
var url: String
var room: StemRoom


func _init(host_url):
	url = host_url


func play():
	await a.join(url)
	await b.join(url)
	Expect.equal(true, a.player.id != b.player.id)
	# The client is generated with a property that this host doesn't have.
	Expect.equal(["failed Player.Player %d" % Code.OUTDATED], a.heard)
	for step in [requests, payloads, relays, rooms, crates, names, realtime, resume, leave]:
		await step.call()
	a.queue_free()
	b.queue_free()


func requests():
	Expect.equal(5, (await a.server.add(2, 3)).value)
	Expect.equal(true, (await a.server.nothing()).ok)
	Expect.equal("REFUSED: no gold", str((await a.server.refuse("no gold")).error))
	Expect.failed(Code.TIMEOUT, await a.server.stall(2000))
	a.server.guarded()
	await a.hear("failed", "Guarded", Code.FORBIDDEN)
	Expect.failed(Code.TOO_LARGE, FakeHost.start(a.server.limited, ["x".repeat(40), [] as Array[int]])[0])
	Expect.failed(Code.TOO_LARGE, FakeHost.start(a.server.limited, ["", [1, 2, 3] as Array[int]])[0])
	a.handlers.twice = func(n): return StemcallError.refusal("negative") if n < 0 else n * 2
	Expect.equal("answered 42", (await a.server.ask_me(21)).value)
	Expect.equal(true, (await a.server.ask_me(-1)).value.match("failed*negative*"))


func payloads():
	Expect.equal("Sword", (await a.server.spell("Sword")).value)
	Expect.equal("minted", (await a.server.coin("minted")).value)
	Expect.equal("minted", (await a.server.spell("minted")).value)
	Expect.failed(Code.MALFORMED, await a.server.spell("never heard of"))
	for n in [342161316540874753, (1 << 53) + 1, -MAX_INT - 1, MAX_INT - 1]:
		Expect.equal(n + 1, (await a.server.next_signed(n)).value)
	var unsigned = {0: "1", MAX_INT: "9223372036854775808", -2: "18446744073709551615"}
	for n in unsigned:
		Expect.equal(unsigned[n], String.num_uint64((await a.server.next_unsigned(n)).value))
	var blobs = []
	a.handlers.blob.connect(func(index, data): blobs.append([index, data.size(), data.count(index)]))
	var flood = FakeHost.start(a.server.flood)
	# A slow frame, so that all of it waits in the socket for one poll.
	OS.delay_msec(300)
	while flood.is_empty():
		await a.get_tree().process_frame
	Expect.equal(203, blobs.size())
	for index in blobs.size():
		var size = 1024 * ([32, 128, 32][index] if index < 3 else 1)
		Expect.equal([index, size, size], blobs[index])


func relays():
	a.player.relay(Audience.OTHER_CLIENTS).say("all")
	a.player.relay(Audience.SINGLE_CLIENT, b.player.id).say("you")
	await a.server.announce("host")
	await b.hear("say", a.player.id, "all")
	await b.hear("say", a.player.id, "you")
	await b.hear("say", 0, "host")
	Expect.equal(["say 0 host"], a.heard.filter(func(line): return line.begins_with("say")))


func rooms():
	var name = "room %d" % a.player.id
	var entered = await a.server.enter(name, "Ann")
	room = a.objects[entered.value]
	Expect.equal(room.id, (await b.server.enter(name, "Bob")).value)
	await a.hear("appear", b.player)
	await a.hear("member", room, b.player, true)
	await b.hear("appear", a.player)
	Expect.equal(name, room.name)
	for guest in [a, b]:
		var nicks = guest.objects[room.id].players.map(func(player): return player.nick)
		nicks.sort()
		Expect.equal(["Ann", "Bob"], nicks)
	await a.server.earn(9007199254740993)
	await a.hear("change", a.player, "gold")
	await room.server_call.set_topic("crates")
	for guest in [a, b]:
		await guest.hear("change", room, "topic")
		Expect.equal("crates", guest.objects[room.id].topic)
	Expect.equal([9007199254740993, 0], [a.player.gold, b.objects[a.player.id].gold])


func crates():
	var spawned = await room.server_call.spawn(Vector3(1, 2, 3))
	var mine: StemCrate = a.objects[spawned.value]
	await b.hear("appear", mine)
	var theirs: StemCrate = b.objects[mine.id]
	Expect.equal([room.id, "Ann", Vector3(1, 2, 3), ["fragile"], 1234], show(mine))
	Expect.equal([room.id, "Ann", Vector3(1, 2, 3), ["fragile"], 0], show(theirs))
	Expect.failed(Code.FORBIDDEN, await theirs.server_call.push(Vector3(4, 5, 6)))
	await mine.server_call.push(Vector3(4, 5, 6))
	for guest in [a, b]:
		await guest.hear("change", mine, "position")
		await guest.hear("pushed", mine, a.player.id)
	mine.relay(Audience.OTHER_CLIENTS_IN_AREA).knock(3)
	await b.hear("knock", a.player.id, mine, 3)
	await mine.server_call.give(b.player.id)
	for guest in [a, b]:
		await guest.hear("place", mine)
		await guest.hear("change", mine, "combination")
	Expect.equal([room.id, "Bob", Vector3(4, 5, 6), ["fragile"], 0], show(mine))
	Expect.equal([room.id, "Bob", Vector3(4, 5, 6), ["fragile"], 1234], show(theirs))
	Expect.equal(true, (await theirs.server_call.smash()).ok)
	Expect.equal(true, (await b.objects[room.id].server_call.leave()).ok)
	for gone in [mine, b.player]:
		await a.hear("vanish", gone)
	for gone in [mine, a.player, room]:
		await b.hear("vanish", gone)
	Expect.equal([false, [], [a.player], 1], [mine.alive, room.entities, room.players, b.objects.size()])


func show(crate: StemCrate):
	return [crate.area.id, crate.owner.nick, crate.position, crate.labels, crate.combination]


func names():
	Expect.equal(123456, (await a.server.class_(1, 2, 3, 4, 5, 6)).value)
	Expect.equal(654321, (await a.server.get_type(1, 2, 3, 4, 5, 6)).value)
	Expect.equal([1, 2], [(await a.server.free_()).value, (await a.server.wait()).value])
	Expect.equal([3, 4], [(await a.server.then()).value, (await a.server.relay()).value])
	var task := StemTask.new(1, "text", true, StemMode.Value.NULL)
	task = (await a.server.to_string_(task, StemError.new(2, 3))).value
	Expect.equal([6, "text", true, StemMode.Value.NULL], [task.class_, task.to_string_, task.self_, task.in_])
	a.handlers.await_.connect(func(text): a.note("await", text))
	a.handlers.notify.connect(func(from, text, n): a.note("notify", from, text, n))
	Expect.equal("x", (await a.server.connect_("x")).value)
	a.player.relay(Audience.ALL_CLIENTS).notify("e", 7)
	await a.hear("await", "x")
	await a.hear("notify", a.player.id, "e", 7)
	var made = await room.server_call.new_()
	var node: StemNode = a.objects[made.value]
	Expect.equal([1, 2, 3], [node.default, node.name_, node.get_type])


func realtime():
	var spawned = await room.server_call.spawn_runner()
	var runner: StemRunner = a.objects[spawned.value]
	var samples = range(3).map(func(_i): return [Vector2.RIGHT])
	var control = runner.control.steer(
		func(): return samples.pop_back(), func(state, heading): state.position += heading * 0.123
	)
	var end = Time.get_ticks_msec() + 30000
	while abs(runner.predicted.position.x - 0.37) > 0.0001 and Time.get_ticks_msec() < end:
		await a.get_tree().process_frame
	Expect.equal(true, abs(runner.predicted.position.x - 0.37) <= 0.0001)
	control.stop()
	while runner.smooth.position != Vector2(0.37, 0) and Time.get_ticks_msec() < end:
		await a.get_tree().process_frame
	Expect.equal(Vector2(0.37, 0), runner.smooth.position)
	Expect.equal(true, abs(a.server_time - Time.get_unix_time_from_system() * 1000) < 10000)


func resume():
	var receipts = []
	a.handlers.receipt.connect(func(n): receipts.append(n))
	for n in range(1, 101):
		a.server.buy(n)
		if n == 50:
			a.drop_link()
	Expect.equal(range(1, 101), (await a.server.purchases()).value)
	Expect.equal(range(1, 101), receipts)
	await a.hear("link", false)
	await a.hear("link", true)
	Expect.equal([room], a.player.areas)
	Expect.equal(true, (await room.server_call.set_topic("back")).ok)


func leave():
	a.server.kick_me("bye")
	# A slow frame, so that the Close and the end of the socket arrive in one poll.
	OS.delay_msec(300)
	await a.hear("closed", Code.REFUSED, "bye")
	Expect.failed(Code.UNAVAILABLE, await a.server.nothing())
	Expect.equal(false, a.online)
	# A witness, who would wait out the resume time if B's Close didn't reach the host.
	var witness := Guest.new()
	await witness.join(url)
	await witness.server.enter(room.name, "Cat")
	await b.server.enter(room.name, "Bob")
	b.close()
	await b.hear("closed", Code.SHUTDOWN, "the client left")
	await witness.hear("vanish", b.player)
	witness.queue_free()
