package dev.stemcall.host.settings;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The variables that Kubernetes sets for each Service. Those of one named {@code stemcall-admin} look like settings:
 * {@code STEMCALL_ADMIN_PORT=tcp://10.0.0.1:7401}.
 */
final class ServiceLinks {
    private static final Pattern ADDRESS = Pattern.compile("(tcp|udp|sctp)://.*");
    private static final String SUFFIXES = "_(PORT(_\\d+_(TCP|UDP|SCTP).*)?|SERVICE_(HOST|PORT.*))";

    private ServiceLinks() {}

    /** A sorted copy of the environment, without them. */
    static Map<String, String> removeFrom(Map<String, String> environment) {
        Map<String, String> rest = new TreeMap<>(environment);
        environment.forEach((name, value) -> {
            if (name.endsWith("_PORT") && ADDRESS.matcher(value).matches()) {
                String service = name.substring(0, name.lastIndexOf('_'));
                rest.keySet()
                        .removeIf(Pattern.compile(Pattern.quote(service) + SUFFIXES)
                                .asMatchPredicate());
            }
        });
        return rest;
    }
}
