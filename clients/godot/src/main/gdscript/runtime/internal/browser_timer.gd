class_name StemcallBrowserTimer
extends RefCounted
## A timer of a web export's page. It goes on while the tab is hidden and the game has no frames.

@warning_ignore_start("unsafe_method_access")

var _window := JavaScriptBridge.get_interface("window")
var _callback: JavaScriptObject
var _id: Variant


func _init(action: Callable, period_msec: int) -> void:
	_callback = JavaScriptBridge.create_callback(action.unbind(1))
	_id = _window.setInterval(_callback, period_msec)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_window.clearInterval(_id)
