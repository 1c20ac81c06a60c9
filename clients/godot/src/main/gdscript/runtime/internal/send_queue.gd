class_name StemcallSendQueue
extends RefCounted
## The counted frames that wait for a link, and the sent ones that no Ack covers yet.

var bytes := 0

## By serial number, oldest first.
var _waiting: Dictionary[int, PackedByteArray] = {}
var _unacknowledged: Dictionary[int, PackedByteArray] = {}
## Sent frames that are not to be sent again.
var _withdrawn: Dictionary[int, bool] = {}
var _last_added := 0
var _acknowledged_count := 0


func has_waiting() -> bool:
	return not _waiting.is_empty()


## Gives the frame's serial number, for [method withdraw].
func add(frame: PackedByteArray) -> int:
	_last_added += 1
	_waiting[_last_added] = frame
	bytes += frame.size()
	return _last_added


## From now on the frame is neither sent nor sent again. Says whether it never left.
func withdraw(serial: int) -> bool:
	if _unacknowledged.has(serial):
		_withdrawn[serial] = true
	if not _waiting.has(serial):
		return false
	bytes -= _waiting[serial].size()
	return _waiting.erase(serial)


## Gives the link waiting frames until it holds so many bytes, and keeps them if an Ack will come.
func send(link: StemcallLink, max_bytes: int, keep: bool) -> void:
	var sent: Array[int] = []
	for serial in _waiting:
		if link.unsent_bytes() >= max_bytes:
			break
		link.write(_waiting[serial])
		sent.append(serial)
	for serial in sent:
		if keep:
			_unacknowledged[serial] = _waiting[serial]
		else:
			bytes -= _waiting[serial].size()
		_waiting.erase(serial)


## The host counts what arrives, so it doesn't miss a withdrawn frame that it never got.
func resend(link: StemcallLink) -> void:
	for serial: int in _withdrawn.keys():
		_forget(serial)
	for serial in _unacknowledged:
		link.write(_unacknowledged[serial])


## False if the host counts more frames than were sent, or fewer than it did before.
func acknowledge(count: int) -> bool:
	var covered := count - _acknowledged_count
	if covered < 0 or covered > _unacknowledged.size():
		return false
	for serial: int in _unacknowledged.keys().slice(0, covered):
		_forget(serial)
	_acknowledged_count = count
	return true


func _forget(serial: int) -> void:
	bytes -= _unacknowledged[serial].size()
	_unacknowledged.erase(serial)
	_withdrawn.erase(serial)
