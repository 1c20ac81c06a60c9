extends SceneTree
## Runs one group of checks, named by the first argument. The Java tests read what it prints, and
## take a line that starts with FAILED or SCRIPT ERROR for a failure.


func _initialize():
	var arguments = OS.get_cmdline_user_args()
	await process_frame
	match arguments[0]:
		"compile":
			compile("res://addons")
		"members":
			members()
		"example":
			var example = load("res://addons/example.gd").new()
			root.add_child(example)
			await example.client.handlers.pushed
			example.queue_free()
		"scenario":
			await load("res://scenario.gd").new(arguments[1]).play()
		"web":
			await load("res://web_export.gd").new().play(arguments[1])
		"untrusting":
			await reach(arguments.slice(1), null)
		"trusting":
			var certificate = X509Certificate.new()
			certificate.load(arguments[1])
			await reach(arguments.slice(2), TLSOptions.client(certificate))
		"values":
			await load("res://values.gd").new().run(arguments[1], arguments.slice(2))
		"protocol":
			for group in ["protocol", "sync", "reconnect"]:
				await run_tests(load("res://%s.gd" % group))
		"replay":
			load("res://replay.gd").new().run(arguments[1])
	await process_frame
	print("finished")
	quit()


## Loading reports every error, and project.godot makes warnings errors under addons/.
func compile(folder):
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd") and not load(folder.path_join(file)).can_instantiate():
			print("FAILED to compile ", file)
	for inner in DirAccess.get_directories_at(folder):
		compile(folder.path_join(inner))
	load("res://addons/stemcall/game/stem_contract.gd").new()


## Says of each URL whether it carried a call across a resume, or why it was refused.
func reach(urls, tls):
	for url in urls:
		var client = load("res://addons/stemcall/runtime/client.gd").new()
		client.options.tls = tls
		root.add_child(client)
		var result = await client.connect_to_host(url)
		if result.ok:
			client.drop_link()
			result = await client.player.server_call.echo_string("x".repeat(100000))
		print("reached " + url if result.ok else "refused %s %s" % [url, result.error.reason])
		client.queue_free()


func members():
	var all = ClassDB.class_get_method_list("RefCounted") + ClassDB.class_get_signal_list("RefCounted")
	for member in all:
		print("member ", member.name)


func run_tests(checks):
	for method in checks.get_script_method_list():
		if method.name.begins_with("test_"):
			var check = checks.new()
			await check.call(method.name)
			check.client.free()
			print("ok ", method.name)
