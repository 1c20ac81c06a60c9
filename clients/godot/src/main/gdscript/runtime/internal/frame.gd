class_name StemcallFrame
extends RefCounted
## The kinds of frame.

enum {
	# Generated from FrameKind.java by ClientConstantsTest.
	HELLO = 1,
	WELCOME = 2,
	CALL = 3,
	REQUEST = 4,
	REPLY = 5,
	FAIL = 6,
	PING = 7,
	PONG = 8,
	CLOSE = 9,
	ACK = 10,
	INTERN = 11,
	RELAY = 12,
	RELAYED = 13,
	APPEAR = 14,
	VANISH = 15,
	CHANGE = 16,
	PLACE = 17,
	MEMBER = 18,
	TIME = 19,
	KIND = 20,
	JUMP = 21,
	CONFIRM = 22,
	INPUT = 23,
	SEEN = 24,
	# End of generated lines.
}

enum ValueForm {
	# Generated from ValueForm.java by ClientConstantsTest.
	FIXED = 0,
	VARIABLE = 1,
	QUANTIZED = 2,
	# End of generated lines.
}

enum PatchOp {
	# Generated from PatchOp.java by ClientConstantsTest.
	WHOLE = 0,
	SPLICE = 1,
	PUT = 2,
	DELETE = 3,
	# End of generated lines.
}


static func is_counted(kind: int) -> bool:
	return (kind >= CALL and kind <= FAIL) or kind > ACK
