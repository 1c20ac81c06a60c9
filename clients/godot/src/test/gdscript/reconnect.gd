extends FakeHost
## Logging in again, and staying logged in through a pause.

const Code = StemcallError.Code


func close_with(code):
	deliver([frame(9, [byte(code), ""])])


func test_a_guest_logs_in_again_after_a_restart_with_its_account():
	client.options.token = ""
	client.options.reconnect = true
	client.player_ready.connect(func(_player): events.append("ready"))
	client.vanished.connect(func(gone): events.append("vanish %d" % gone.id))
	start(client.connect_with, [open])
	deliver(greeting())
	var hello = sent()[0]
	var old = client.player
	spawn(1, "Pawn")
	spawn(2, "Pawn")
	var request = start(old.server_call.add, [1, 1])
	close_with(Code.SHUTDOWN)
	Expect.failed(Code.TIMEOUT, request[0])
	Expect.failed(Code.UNAVAILABLE, await old.server_call.add(1, 1))
	poll_at(249)
	Expect.equal([1, false], [pipes.size(), client.online])
	poll_at(500)
	deliver(greeting())
	Expect.equal([hello], sent())
	Expect.equal(true, hello.size() > 50 and client.player != old and client.online)
	Expect.equal(["ready", "vanish 2", "vanish 1", "reconnecting SHUTDOWN", "ready"], events)


func test_delays_double_until_a_player_lasts():
	var delays = []
	client.options.reconnect = true
	client.reconnecting.connect(func(_code, _reason, delay): delays.append(delay))
	arrive()
	for attempt in 7:
		close_with(Code.UNAVAILABLE)
		poll_at(now + delays.back())
	deliver(greeting())
	poll_at(now + 10000)
	close_with(Code.SHUTDOWN)
	for most in [500, 1000, 2000, 4000, 8000, 15000, 15000, 500]:
		Expect.equal(delays[0], clampi(delays.pop_front(), most / 2, most))
	events.clear()
	client.close()
	poll_at(now + 500)
	Expect.equal([["closed SHUTDOWN"], 8], [events, pipes.size()])


func test_it_never_follows_a_kick_another_login_or_leaving():
	for code in [Code.REFUSED, Code.REPLACED, Code.UNAUTHENTICATED, Code.PROTOCOL, Code.SHUTDOWN]:
		var host = FakeHost.new()
		host.client.options.reconnect = true
		host.arrive()
		if code == Code.SHUTDOWN:
			host.client.close()
		host.deliver([frame(9, [byte(code), ""])])
		host.poll_at(60000)
		Expect.equal([["closed " + Code.find_key(code)], 1], [host.events, host.pipes.size()])
		host.client.free()


func test_a_game_that_slept_five_minutes_logs_in_when_it_wakes():
	client.options.reconnect = true
	arrive()
	poll_at(300000)
	poll_at(300000)
	close_with(Code.NOT_FOUND)
	poll_at(300500)
	deliver(greeting())
	Expect.equal([["lost", "reconnecting NOT_FOUND"], true], [events, client.online])


func test_a_pause_is_not_taken_for_a_round_trip():
	arrive()
	now = 60000
	deliver([frame(8, [last_ping]), frame(7, [[1000]])])
	Expect.equal([frame(10, [[2]])], sent())
	now = 60100
	deliver([frame(8, [last_ping]), frame(7, [[61050]])])
	Expect.equal([100.0, 61100.0], [client.ping, client.server_time])


func test_a_paused_app_goes_on_pinging():
	var server = TCPServer.new()
	server.listen(0, "127.0.0.1")
	var peer = WebSocketPeer.new()
	var short_idle = frame(2, [[7], false, "", [0], 4096, 40, 0, 0, "ann", 0])
	start(client.connect_to_host, ["ws://127.0.0.1:%d" % server.get_local_port()])
	until(server.is_connection_available, client.poll)
	peer.accept_stream(server.take_connection())
	until(peer.get_available_packet_count, func():
		client.poll()
		peer.poll()
	)
	peer.send(byte(short_idle.size()) + short_idle)
	until(func(): return client.online, client.poll)
	client.notification(Node.NOTIFICATION_APPLICATION_PAUSED)
	for ping in 2:
		until(func(): return peer.get_available_packet_count() and peer.get_packet() == byte(9) + frame(7, [[0]]), peer.poll)


func until(done, step):
	var end = Time.get_ticks_msec() + 30000
	while not done.call():
		if Time.get_ticks_msec() > end:
			push_error("FAILED: waited for 30 s")
			return
		step.call()
		OS.delay_msec(1)
