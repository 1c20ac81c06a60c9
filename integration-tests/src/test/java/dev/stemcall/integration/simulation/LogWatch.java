package dev.stemcall.integration.simulation;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.slf4j.helpers.FormattingTuple;
import org.slf4j.helpers.MessageFormatter;

/** Sends what the simulated nodes log to the trace. An error with a stack trace is a bug in the host, and fails the run. */
final class LogWatch extends TurboFilter implements AutoCloseable {
    private final LoggerContext logs = (LoggerContext) LoggerFactory.getILoggerFactory();
    private final Thread thread = Thread.currentThread();
    private final Simulation simulation;

    LogWatch(Simulation simulation) {
        this.simulation = simulation;
        start();
        logs.addTurboFilter(this);
    }

    @Override
    public FilterReply decide(
            Marker marker, Logger logger, Level level, String format, Object[] arguments, Throwable thrown) {
        if (format == null || !level.isGreaterOrEqual(Level.INFO) || !thread.equals(Thread.currentThread())) {
            return FilterReply.NEUTRAL;
        }
        FormattingTuple entry = MessageFormatter.arrayFormat(format, arguments);
        Throwable error = thrown != null ? thrown : entry.getThrowable();
        simulation.trace(() -> level + " " + entry.getMessage());
        if (error != null && level.equals(Level.ERROR)) {
            simulation.trace(() -> ThrowableProxyUtil.asString(new ThrowableProxy(error)));
            var _ = simulation.fail(entry.getMessage() + ": " + error);
        }
        return FilterReply.DENY;
    }

    @Override
    public void close() {
        logs.getTurboFilterList().remove(this);
    }
}
