package dev.stemcall.groovy.types;

import dev.stemcall.host.backend.Section;
import java.util.Arrays;
import java.util.Optional;

/** The annotation that marks each section's handlers. */
public final class Annotations {
    private Annotations() {}

    public static String simpleName(Section section) {
        return switch (section) {
            case SERVER -> "ServerRemoteCall";
            case CLIENT -> "ClientRemoteCall";
            case NODE -> "NodeRemoteCall";
            case RELAY -> "RelayGuard";
            case ADMIN -> "AdminRemoteCall";
            case HTTP -> "HttpRoute";
            case TIMERS -> "OnTimer";
            case ON -> "On";
            case ON_CLIENT -> "OnClient";
            case TESTS -> "Test";
        };
    }

    public static Optional<Section> section(String className) {
        return Arrays.stream(Section.values())
                .filter(section -> className.equals(
                        (section == Section.TESTS ? TypeSources.TEST_PACKAGE : "") + simpleName(section)))
                .findFirst();
    }
}
