extends FakeHost
## The rules that a well-behaved host never shows, or that need a clock.

const Code = StemcallError.Code

signal go_on

var add = id("Server Add(int32 a,int32 b)->int32")
var buy = id("Server Buy(int32 n)")
var twice = id("Client Twice(int32 n)->int32")
var receipt = id("Client Receipt(int32 n)")


func test_answers_and_timeouts_come_only_in_poll():
	var server = arrive().server_call
	var answered = start(server.add, [1, 2])
	var forgotten = start(server.add, [1, 2])
	last.queue(frame(5, [1, 3]))
	now = 5000
	Expect.equal([], answered + forgotten)
	client.poll()
	Expect.equal(3, answered[0].value)
	Expect.failed(Code.TIMEOUT, forgotten[0])
	deliver([frame(5, [2, 3])])
	Expect.equal([], events)


func test_a_handler_may_await():
	client.handlers.twice = func(n):
		await go_on
		return n * 2
	arrive()
	deliver([frame(4, [twice, 9, 4])])
	Expect.equal([], sent())
	go_on.emit()
	Expect.equal([frame(5, [9, 8])], sent())


func test_bad_calls_run_no_handler():
	client.handlers.receipt.connect(func(_n): events.append("receipt"))
	client.handlers.small.connect(func(_list): events.append("small"))
	client.handlers.pushed.connect(func(_crate, _by): events.append("pushed"))
	arrive()
	var small = id("Client Small(int8[] list)")
	deliver([frame(3, [receipt, true]), frame(3, [receipt, 1, true]), frame(13, [receipt, [8], 1])])
	Expect.equal(["failed Receipt MALFORMED", "failed Receipt MALFORMED"], events)
	deliver([frame(3, [small, "abc"]), frame(3, [small, "abcde"])])
	Expect.equal(["failed Small TOO_LARGE", "failed Small TOO_LARGE"], events.slice(2))
	deliver([frame(3, [id("Client Crate.Pushed(ident by)"), [7], [7]]), frame(3, [1234])])
	deliver([frame(99, ["later"]), frame(3, [small, "ab"])])
	Expect.equal(["failed Pushed NOT_FOUND", "small"], events.slice(4))


func test_every_request_is_answered():
	arrive()
	deliver([frame(4, [1234, 1]), frame(4, [twice, 2, 4]), frame(4, [receipt, 3, 4])])
	client.handlers.twice = func(_n): return "no number"
	deliver([frame(4, [twice, 4, true]), frame(4, [twice, 5, 4])])
	var fails = sent().map(func(fail): return [fail[0], fail[5], fail[9]])
	Expect.equal([[6, 1, 1], [6, 2, 1], [6, 3, 1], [6, 4, 3], [6, 5, 8]], fails)


func test_bad_arguments_are_named_and_nothing_is_sent():
	var server = arrive().server_call
	var endless = StemItem.new()
	endless.inner = endless
	var large = PackedByteArray()
	large.resize(4093)
	var results = [
		await server.echo_uint8(256),
		await server.echo_float32(1e39),
		await server.echo_ident(-1),
		await server.echo_faction(9),
		await server.echo_item(endless),
		await server.echo_item(null),
		await server.echo_int32_or_null("1"),
		await server.echo_any((1 << 53) + 1),
		await server.echo_any(Vector2.ONE),
		await server.echo_uint8_array(large),
	]
	endless.inner = null
	for result in results:
		Expect.equal("argument value", result.error.reason.get_slice(":", 0))
	Expect.equal([], sent())
	start(server.echo_uint8_array, [large.slice(1)])
	Expect.equal(1, sent().size())


func test_acks_follow_pongs_and_every_64_frames():
	arrive()
	deliver([frame(7, [[42]])])
	Expect.equal([frame(8, [[42]]), frame(10, [[2]])], sent())
	deliver(range(63).map(func(_i): return frame(99)))
	Expect.equal([], sent())
	deliver([frame(99), frame(99, ["x".repeat(16384)])])
	Expect.equal([frame(10, [[66]]), frame(10, [[67]])], sent())


func test_a_resume_sends_only_what_the_host_lacks():
	var server = arrive().server_call
	for n in [1, 2, 3]:
		server.buy(n)
	last.queue(frame(10, [[1]]))
	last.unread.append_array([9, 3, 0])
	last.fault = "cut"
	client.poll()
	client.options.token = "fresh"
	client.poll()
	server.buy(4)
	Expect.equal([frame(1, [byte(2), byte(3), "fresh", "secret", [2]])], sent())
	deliver([welcome(true, 2)])
	Expect.equal([frame(3, [buy, 3]), frame(3, [buy, 4])], sent())
	Expect.equal(["lost", "resumed"], events)
	Expect.equal(true, pipes[0].closed)


func test_a_request_that_times_out_while_the_link_is_down_is_withdrawn():
	var server = arrive().server_call
	var requests = [start(server.add, [1, 1]), start(server.add, [2, 2])]
	server.buy(1)
	client.drop_link()
	requests.append(start(server.add, [3, 3]))
	poll_at(1000)
	poll_at(5000)
	Expect.equal([Code.TIMEOUT, Code.TIMEOUT, Code.UNAVAILABLE], requests.map(func(box): return box[0].error.code))
	start(server.add, [4, 4])
	sent()
	deliver([welcome(true, 1)])
	Expect.equal([frame(3, [buy, 1]), frame(4, [add, 4, 4, 4])], sent())
	deliver([frame(10, [[3]])])
	Expect.equal(["lost", "resumed"], events)


func test_a_request_that_times_out_behind_a_full_socket_is_withdrawn():
	var server = arrive().server_call
	last.full = true
	server.buy(1)
	var unsent = start(server.add, [1, 1])
	server.buy(2)
	poll_at(5000)
	Expect.failed(Code.UNAVAILABLE, unsent[0])
	last.full = false
	client.poll()
	Expect.equal([frame(3, [buy, 1]), frame(3, [buy, 2])], sent())


func test_attempts_back_off_until_the_resume_time_is_over():
	arrive()
	while events.size() < 2 and now < 100000:
		last.fault = "cut"
		poll_at(now + 10)
	Expect.equal(["lost", "closed UNAVAILABLE"], events)
	Expect.equal(true, now >= 60000 and now < 66000 and pipes.size() > 12 and pipes.size() < 36)


func test_silence_is_a_lost_link_but_a_frozen_game_is_not():
	arrive()
	last.queue(frame(7, [[1]]))
	poll_at(60000)
	poll_at(89999)
	Expect.equal([], events)
	poll_at(90000)
	Expect.equal(["lost"], events)


func test_what_waits_for_the_host_has_a_limit():
	client.options.max_buffered_bytes = 20
	var server = arrive().server_call
	server.buy(1)
	server.buy(2)
	Expect.failed(Code.UNAVAILABLE, await server.nothing())
	deliver([frame(10, [[2]])])
	server.buy(3)
	Expect.equal(3, sent().size())


func test_closing_settles_every_request():
	var server = arrive().server_call
	var requests = range(10).map(func(n): return start(server.add, [n, n]))
	Expect.equal(frame(4, [add, 1, 0, 0]), sent()[0])
	client.close()
	for request in requests:
		Expect.failed(Code.TIMEOUT, request[0])
	Expect.failed(Code.UNAVAILABLE, await server.add(1, 1))
	Expect.equal([frame(9, [byte(15), "the client left"])], sent())


func test_a_refused_login_is_not_retried():
	var arrival = start(client.connect_with, [open])
	last.fault = "cut"
	deliver([frame(9, [byte(7), "x".repeat(300)])])
	poll_at(60000)
	Expect.failed(Code.REFUSED, arrival[0])
	Expect.equal([300, 1], [arrival[0].error.reason.length(), pipes.size()])


func test_a_huge_frame_closes_before_its_body_arrives():
	arrive()
	last.unread.append_array([0xff, 0xff, 0xff, 0x7f])
	client.poll()
	Expect.equal(["closed TOO_LARGE"], events)


func test_a_broken_frame_closes():
	arrive()
	deliver([frame(10, [[5]])])
	Expect.equal(["closed PROTOCOL"], events)


func test_a_request_without_a_ticket_closes():
	arrive()
	deliver([frame(4, [twice, 0, 4])])
	Expect.equal(["closed PROTOCOL"], events)


func test_an_ack_that_goes_back_closes():
	arrive().server_call.buy(1)
	deliver([frame(10, [[1]]), frame(10, [[0]])])
	Expect.equal(["closed PROTOCOL"], events)


func test_a_link_that_drops_as_soon_as_it_is_back_keeps_its_backoff():
	arrive()
	client.drop_link()
	poll_at(0)
	poll_at(0)
	deliver([welcome(true, 0)])
	client.drop_link()
	poll_at(0)
	poll_at(100)
	Expect.equal(2, pipes.size())
	poll_at(250)
	Expect.equal(3, pipes.size())


## EngineClientSuite looks for the warning.
func test_a_failure_that_nobody_listens_to_is_logged():
	client.failed.disconnect(_failed)
	arrive()
	deliver([frame(6, [buy, 0, byte(5), "unheard"])])


func test_a_urls_path_is_the_sockets_or_a_proxys_prefix():
	for path in ["", "/", "/ws", "/game", "/game/", "/game/ws"]:
		var wanted = "wss://localhost%s/ws?a" % ("/game" if "game" in path else "")
		Expect.equal(wanted, StemcallWebSocket.socket_url("https://localhost%s?a" % path))
	Expect.equal("", StemcallWebSocket.socket_url("tcp://localhost"))


func test_a_file_keeps_a_guests_token_and_another_file_is_left_alone():
	var path = "user://new/guest.token"
	var token = StemcallClient.guest_token(path)
	Expect.equal(true, token != StemcallClient.guest_token(path + "2"))
	Expect.equal(StemcallGuestTokens.OWNER_ONLY, FileAccess.get_unix_permissions(path))
	FileAccess.open(path, FileAccess.WRITE).store_string("\ufeff%s\r\n" % token)
	Expect.equal(token, StemcallClient.guest_token(path))
	FileAccess.open(path, FileAccess.WRITE).store_string("a saved game of many hours")
	client.options.token = StemcallClient.guest_token(path)
	Expect.failed(Code.UNAVAILABLE, await client.connect_with(open))
	Expect.equal("a saved game of many hours", FileAccess.get_file_as_string(path))


func test_a_request_outlives_its_object():
	arrive()
	spawn(10, "Crate")
	var smashed = start(func(): return await client.objects[10].server_call.smash())
	client.objects[10].server_call.smash()
	deliver([frame(15, [[10]]), frame(5, [1]), frame(5, [2])])
	Expect.equal(true, smashed[0].ok)


func test_new_records_share_nothing():
	StemItem.new().tags.append(1)
	Expect.equal([], StemItem.new().tags)
