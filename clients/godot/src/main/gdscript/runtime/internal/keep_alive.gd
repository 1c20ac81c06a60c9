class_name StemcallKeepAlive
extends RefCounted
## A thread that sends Pings while a phone has stopped the game's frames, so that the host keeps the
## player.

const CHECK_MSEC := 20

var _thread := Thread.new()
var _stopped := Semaphore.new()


func _init(link: StemcallLink, idle_msec: int, for_msec: int) -> void:
	_thread.start(_run.bind(link, idle_msec >> 2, Time.get_ticks_msec() + for_msec))


## Call it before dropping this object.
func stop() -> void:
	_stopped.post()
	_thread.wait_to_finish()


func _run(link: StemcallLink, period_msec: int, until: int) -> void:
	var due_at := Time.get_ticks_msec() + period_msec
	while Time.get_ticks_msec() < until and not _stopped.try_wait():
		if Time.get_ticks_msec() >= due_at:
			due_at = Time.get_ticks_msec() + period_msec
			link.write(StemcallWriter.new(StemcallFrame.PING).integer(8, 0).finish())
			link.flush()
		OS.delay_msec(CHECK_MSEC)
