class_name StemcallOptions
extends RefCounted
## What a client decides for itself. The host's limits arrive with its welcome.

## A login's token, a [method StemcallClient.guest_token], or empty for a new guest each time. It is
## read again for each resume, so replace it before it expires.
var token := ""
## Whether a lost link is resumed. Otherwise it closes the client.
var resume := true
## Whether the client logs in again after its player is lost or the host restarts. It never does
## after a kick, a ban or another login to the account.
var reconnect := false
## How long a thread keeps the player on the host while a phone has paused the app.
var keep_alive_msec := 600000
## How long one attempt to connect or resume may take, login included.
var connect_timeout_msec := 15000
## How many bytes may wait for the host. Beyond that, calls fail with UNAVAILABLE.
var max_buffered_bytes := 32 << 20
## Whom to trust for wss://. Null checks the certificate and its name by Godot's list of authorities.
var tls: TLSOptions
## Gives milliseconds on a clock that never goes back.
var clock: Callable = Time.get_ticks_msec
