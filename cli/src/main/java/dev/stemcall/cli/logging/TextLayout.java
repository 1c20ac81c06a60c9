package dev.stemcall.cli.logging;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Formats a log entry as readable text. Only an entry's first line starts at the margin, and control characters are replaced, so
 * a player's text that a script logs can neither pass for an entry nor steer a terminal.
 */
final class TextLayout extends LayoutBase<ILoggingEvent> {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneId.systemDefault());
    private static final Pattern LINE_BREAK = Pattern.compile("\\R");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\t\\n]]");

    @Override
    public String doLayout(ILoggingEvent event) {
        String text = String.valueOf(event.getFormattedMessage());
        if (event.getThrowableProxy() != null) {
            text += "\n" + ThrowableProxyUtil.asString(event.getThrowableProxy());
        }
        String indented = LINE_BREAK.matcher(text.stripTrailing()).replaceAll("\n    ");
        String logger = event.getLoggerName();
        return String.format(
                "%s %-5s %s: %s\n",
                TIME.format(event.getInstant()),
                event.getLevel(),
                logger.startsWith("dev.stemcall.") ? logger.substring(logger.lastIndexOf('.') + 1) : logger,
                CONTROL.matcher(indented).replaceAll("\uFFFD"));
    }
}
