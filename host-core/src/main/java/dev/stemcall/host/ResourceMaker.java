package dev.stemcall.host;

import dev.stemcall.host.net.Resource;
import java.util.function.Function;

/** Makes what the main port serves at one path: once after each load if it is {@code cached}, else for each request. */
record ResourceMaker(Function<Server, Resource> make, boolean cached) {}
