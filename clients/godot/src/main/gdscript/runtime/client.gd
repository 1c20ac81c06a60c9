class_name StemcallClient
extends Node
## A player's connection to a host. In the scene tree it polls itself each frame, even while the
## game is paused; outside it, call [method poll]. It belongs to one thread.

## This client's own player has arrived, at first or after logging in again.
signal player_ready(player: StemPlayer)
## An area, an entity or another player has come into sight, with its properties.
signal appeared(object: StemcallObject)
signal vanished(object: StemcallObject)
## The named property of an object has a new value.
signal changed(object: StemcallObject, property: StringName)
## An entity has moved to another area, or has another owner.
signal placed(entity: StemcallEntity)
## A player has entered or left an area.
signal member_changed(area: StemcallArea, player: StemPlayer, present: bool)
## The named one-way call was refused, or this client refused what the host sent. If nothing is
## connected, it is logged.
signal failed(subject: String, error: StemcallError)
## The link was lost (false) or resumed (true). Calls made in between wait.
signal link_changed(online: bool)
## The player has ended, and the client logs in again after the delay.
signal reconnecting(code: StemcallError.Code, reason: String, delay_msec: int)
## The player has ended, or never arrived. To play again, make a new client.
signal closed(code: StemcallError.Code, reason: String)

## Whom a relayed call reaches. The call's declaration lists the ones that it allows.
enum Audience {
	ALL_CLIENTS = 1,
	OTHER_CLIENTS = 2,
	ALL_CLIENTS_IN_AREA = 3,
	OTHER_CLIENTS_IN_AREA = 4,
	SINGLE_CLIENT = 5,
}

## A longer time between two polls means that the game was paused.
const PAUSE_MSEC := 1000
const HIDDEN_POLL_MSEC := 5000

var options := StemcallOptions.new()
## What runs when the host calls this client. Fill it in before [method connect_to_host].
var handlers := StemHandlers.new()
## This client's own player; null until it has arrived.
var player: StemPlayer

var account: String:
	get:
		return _welcome().account if _welcome() else ""

var roles: Array[String]:
	get:
		return _welcome().roles if _welcome() else ([] as Array[String])

var online: bool:
	get:
		return _session.connection.state == StemcallConnection.State.ONLINE

## Everything in sight, by id.
var objects: Dictionary[int, StemcallObject]:
	get:
		return _session.world.objects

## The smoothed round trip in milliseconds; 0 until it has been measured.
var ping: float:
	get:
		return _clock.round_trip()

## The host's clock as this client estimates it, in milliseconds since 1970.
var server_time: float:
	get:
		return _clock.host_time(_session.connection.now())

var _clock := StemcallHostClock.new()
var _policy := StemcallReconnectPolicy.new()
var _arrival := StemcallResult.new()
var _session: StemcallSession
var _previous_welcome: StemcallWelcome
var _open_transport: Callable
var _guest_token := ""
var _polling := false
var _leaving := false
var _polled_at := INF
## Finite while it waits to log in again.
var _reconnect_at := INF
var _keep_alive: StemcallKeepAlive
var _browser_timer: StemcallBrowserTimer


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	_begin_session()


func _process(_delta: float) -> void:
	poll()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PREDELETE:
			close()
		NOTIFICATION_ENTER_TREE when OS.has_feature("web"):
			_browser_timer = StemcallBrowserTimer.new(poll, HIDDEN_POLL_MSEC)
		NOTIFICATION_EXIT_TREE:
			_browser_timer = null
		NOTIFICATION_APPLICATION_PAUSED when _keep_alive == null and OS.has_feature("threads"):
			_keep_alive = _session.connection.keep_alive()


## The guest token that a file keeps, made on first use, so that a guest has the same account at
## every start. Anyone who reads the file has the account, and a second client with it replaces the
## first. If the file holds something else, it logs an error, and connecting fails.
static func guest_token(path: String) -> String:
	return StemcallGuestTokens.kept_in(path)


## Connects to a URL such as ws://localhost:7400, and waits for [member player]. A failure is
## not retried.
func connect_to_host(url: String) -> StemcallResult:
	return await connect_with(StemcallWebSocket.new.bind(url, options.tls))


## Connects through a [StemcallTransport] of your own. The callable makes one to connect, and one
## for each attempt to resume.
func connect_with(open_transport: Callable) -> StemcallResult:
	if _session.connection.state != StemcallConnection.State.NEW:
		return _failure("a client can connect only once; create a new client to connect again")
	if options.token == StemcallGuestTokens.UNUSABLE:
		return _failure("the guest token's file can't be used, or holds something else")
	var arrival := _arrival
	_open_transport = open_transport
	# A guest keeps its account when it logs in again.
	_guest_token = StemcallGuestTokens.make() if options.reconnect else ""
	_session.connection.open(open_transport, _guest_token)
	await arrival._settled
	return arrival


## Sends, receives, runs handlers and times requests out, without blocking.
func poll() -> void:
	if _polling:
		return
	_polling = true
	_stop_keep_alive()
	var now := _session.connection.now()
	var paused := now - _polled_at > PAUSE_MSEC
	_polled_at = now
	_clock.on_poll(paused)
	if is_finite(_reconnect_at) and (paused or now >= _reconnect_at):
		_reconnect_at = INF
		_begin_session()
		_session.connection.open(_open_transport, _guest_token)
	_session.poll(now)
	_polling = false


## Resumes on a new socket from the next poll, as is wise after a change of networks.
func drop_link() -> void:
	_session.connection.drop_link()


## Leaves the host at once, as freeing the node does. Open requests fail.
func close() -> void:
	var why := StemcallError.new(StemcallError.Code.SHUTDOWN, "the client left")
	_leaving = true
	_stop_keep_alive()
	_session.connection.close(why)
	if is_finite(_reconnect_at):
		_finish(why)


static func _failure(reason: String) -> StemcallResult:
	var result := StemcallResult.new()
	result.error = StemcallError.new(StemcallError.Code.UNAVAILABLE, reason)
	return result


func _begin_session() -> void:
	_session = StemcallSession.new(options, handlers, _clock)
	_session.connection.link_changed.connect(link_changed.emit)
	_session.connection.closed.connect(_end)
	_session.outgoing.failed.connect(_report)
	_session.incoming.failed.connect(_report)
	_session.world.failed.connect(_report)
	_session.world.appeared.connect(_appear)
	_session.world.vanished.connect(vanished.emit)
	_session.world.changed.connect(changed.emit)
	_session.world.placed.connect(placed.emit)
	_session.world.member_changed.connect(member_changed.emit)


func _welcome() -> StemcallWelcome:
	return _session.connection.welcome if _session.connection.welcome else _previous_welcome


func _stop_keep_alive() -> void:
	if _keep_alive:
		_keep_alive.stop()
		_keep_alive = null


func _appear(object: StemcallObject) -> void:
	if object.id != _welcome().player_id:
		appeared.emit(object)
		return
	var first := player == null
	player = object as StemPlayer
	_policy.on_ready(_session.connection.now())
	player_ready.emit(player)
	if first:
		_arrival._settle(null)


func _report(subject: String, error: StemcallError) -> void:
	if failed.has_connections():
		failed.emit(subject, error)
	else:
		push_warning("%s failed. %s" % [subject, error])


func _end(error: StemcallError) -> void:
	_session.world.controls.stop_all()
	_session.outgoing.abandon(error.reason)
	if _leaving or player == null or not options.reconnect or error.code not in StemcallReconnectPolicy.RETRIED:
		_finish(error)
		return
	var now := _session.connection.now()
	var delay_msec := _policy.next_delay_msec(now)
	_reconnect_at = now + delay_msec
	_previous_welcome = _welcome()
	_session.world.clear()
	if not _leaving:
		reconnecting.emit(error.code, error.reason, delay_msec)


func _finish(error: StemcallError) -> void:
	_reconnect_at = INF
	closed.emit(error.code, error.reason)
	if player == null:
		_arrival._settle(error)
