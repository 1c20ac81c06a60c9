package dev.stemcall.host.net;

import io.netty.channel.EventLoop;
import java.util.function.Function;

/**
 * Where a node takes its clients' sockets.
 *
 * @param loop the node's thread, on which its links live
 * @param opener called on that thread once a socket has said {@code STEM} or finished its WebSocket handshake
 */
public record NodeEndpoint(EventLoop loop, Function<Link, Link.Receiver> opener) {}
