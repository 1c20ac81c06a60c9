package dev.stemcall.host.net;

import io.netty.handler.codec.haproxy.HAProxyProtocolException;
import io.netty.handler.ssl.NotSslRecordException;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Separates errors that a peer can cause, which could flood the log, from internal errors. */
final class SocketFaults {
    private static final Logger LOG = LoggerFactory.getLogger(SocketFaults.class);

    private SocketFaults() {}

    static void log(PendingSocket pending, Throwable fault) {
        String address = pending.client().getHostAddress();
        if (fault instanceof HAProxyProtocolException) {
            pending.logRefusal("it is in listen.proxies, but sent no valid PROXY header");
        } else if (fault.getCause() instanceof NotSslRecordException) {
            pending.logRefusal("it doesn't use TLS, which this port requires");
        } else if (fault instanceof IOException || fault.getCause() instanceof IOException) {
            // The message may hold a dump of the peer's bytes.
            LOG.debug("The socket of {} failed: {}", address, fault.getClass().getSimpleName());
        } else {
            LOG.error("Dropping the socket of {}", address, fault);
        }
    }
}
