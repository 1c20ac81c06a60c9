class_name StemcallError
extends RefCounted
## Why a call failed or a connection closed.

## TIMEOUT means that the outcome is unknown; UNAVAILABLE, that the call never started.
enum Code {
	# Generated from Code.java by ClientConstantsTest.
	UNKNOWN_CALL = 1,
	TOO_LARGE = 2,
	MALFORMED = 3,
	RATE_LIMITED = 4,
	FORBIDDEN = 5,
	NOT_FOUND = 6,
	REFUSED = 7,
	SCRIPT_ERROR = 8,
	TIMEOUT = 9,
	UNAVAILABLE = 10,
	PROTOCOL = 11,
	UNAUTHENTICATED = 12,
	SLOW_READER = 13,
	REPLACED = 14,
	SHUTDOWN = 15,
	OUTDATED = 16,
	# End of generated lines.
}

var code := Code.PROTOCOL
var reason: String


func _init(error_code: Code, error_reason: String) -> void:
	code = error_code
	reason = error_reason


## Return it from a request's handler to send its text to the host's script.
static func refusal(text: String) -> StemcallError:
	return StemcallError.new(Code.REFUSED, text)


## The same error, said of an argument, a result or a property.
func _about(subject: String) -> StemcallError:
	return StemcallError.new(code, "%s: %s" % [subject, reason])


func _to_string() -> String:
	return "%s: %s" % [Code.find_key(code), reason]
