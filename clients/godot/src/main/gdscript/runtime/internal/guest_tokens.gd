class_name StemcallGuestTokens
extends RefCounted
## The file that keeps a guest's token. Every client reads and writes the same format.

const PREFIX := "stemcall-guest-1-"
const OWNER_ONLY := FileAccess.UNIX_READ_OWNER | FileAccess.UNIX_WRITE_OWNER
## A client won't connect with it. An empty token would play as a new account instead.
const UNUSABLE := PREFIX + "unusable"


static func kept_in(path: String) -> String:
	if not FileAccess.file_exists(path) or FileAccess.get_file_as_bytes(path).is_empty():
		_write(path)
	var pattern := RegEx.create_from_string(r"^\s*(%s[0-9a-f]{48})(?!\S)" % PREFIX)
	var kept := pattern.search(FileAccess.get_file_as_string(path))
	if kept == null:
		push_error("Can't keep a guest token in %s: it can't be used, or holds something else." % path)
		return UNUSABLE
	return kept.get_string(1)


static func make() -> String:
	return PREFIX + Crypto.new().generate_random_bytes(24).hex_encode()


static func _write(path: String) -> void:
	var exists := FileAccess.file_exists(path)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	# A file that merely can't be read looks empty too, and WRITE would wipe it.
	var file := FileAccess.open(path, FileAccess.READ_WRITE if exists else FileAccess.WRITE)
	if file and file.get_length() == 0:
		FileAccess.set_unix_permissions(path, OWNER_ONLY)
		file.store_line(make())
		file.close()
