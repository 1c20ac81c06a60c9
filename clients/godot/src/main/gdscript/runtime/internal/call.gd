class_name StemcallCall
extends RefCounted
## A declared call. A limit of 0 is none.

var id: int
var name: String
var parameters: Dictionary[String, StemcallType] = {}
var request: bool
## Null for a one-way call, and for a request that answers `void`.
var result: StemcallType
## The signal or the callable in [StemHandlers]; empty for a call to the server.
var handler: StringName
## The kind that it is addressed to, or empty.
var on: String
var relayable: bool
var max_bytes: int
var max_collection_size: int
var timeout_msec: int
## How many calls stand for one second of play, if it is an Input.
var input_rate: int


func max_bytes_under(ceiling: int) -> int:
	return mini(max_bytes, ceiling) if max_bytes > 0 else ceiling
