extends RefCounted
## Runs a file of commands against a fake host, and prints what the client did as lines of JSON.

const Code = StemcallError.Code

var host: FakeHost
var events = []


func run(file):
	for line in FileAccess.get_file_as_string(file).split("\n", false):
		var words = line.split(" ")
		match words[0]:
			"connect":
				start()
			"frame":
				host.last.queue(words[1].hex_decode())
			"pong":
				host.last.queue(FakeHost.frame(8, [host.last_ping]))
			"clock":
				host.now = int(words[1])
			"steer":
				steer(host.client.objects[9])
			"measure":
				host.client.poll()
				measure(host.client.objects[9], host.client.objects[10])
			"report":
				host.client.poll()
				var world = {}
				for id in host.client.objects:
					world[id] = describe(host.client.objects[id])
				print(JSON.stringify({"events": events, "world": world}, "", false, true))
				events.clear()
			"forget":
				host.client.poll()
				events.clear()
	host.client.free()


func steer(runner: StemRunner):
	var samples = range(60).map(func(_i): return [Vector2.RIGHT])
	runner.control.steer(
		func(): return samples.pop_back(),
		func(state: StemRunner.PredictedState, heading: Vector2): state.position.x += 0.123 * heading.x
	)


func measure(own: StemRunner, other: StemRunner):
	var values = {
		"own": own.smooth.position.x,
		"other": other.smooth.position.x,
		"predicted": own.predicted.position.x,
		"ping": host.client.ping,
		"serverTime": host.client.server_time,
		"sent": host.sent().map(func(frame): return frame.hex_encode()),
	}
	print(JSON.stringify(values, "", false, true))


func describe(object):
	var values = {"area": object.get("area_id"), "owner": object.get("owner_id")}
	for slot in object._slots if object is StemProbe else []:
		values[slot.property.member] = plain(object.get(slot.property.member))
	return values


## A vector is a list, and a dictionary a list of pairs.
func plain(value):
	if value is Dictionary:
		return value.keys().map(func(key): return [key, value[key]])
	if value is PackedByteArray:
		return Array(value)
	return [value.x, value.y] if value is Vector2 else value


func start():
	if host:
		host.client.free()
	host = FakeHost.new()
	host.arrive()
	host.client.appeared.connect(func(object): events.append("appear %d" % object.id))
	host.client.vanished.connect(func(object): events.append("vanish %d" % object.id))
	host.client.changed.connect(func(object, member): events.append("change %d %s" % [object.id, member]))
	host.client.placed.connect(func(entity): events.append("place %d" % entity.id))
	host.client.failed.connect(func(_name, error): events.append("failed %s %s" % [Code.find_key(error.code), error.reason]))
	host.client.closed.connect(func(code, _reason): events.append("closed " + Code.find_key(code)))
