package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.CallOptions;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.RelayAudience;
import dev.stemcall.contract.model.Target;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what follows one call's parenthesis. A bad option is reported, and the call stays in the contract. */
final class OptionsReader {
    private static final List<String> OPTIONS = List.of(
            "MaxBytes",
            "MaxCollectionSize",
            "MaxRate",
            "Role",
            "On",
            "AnyViewer",
            "Relay",
            "Concurrent",
            "Timeout",
            "Input");

    private static final int MAX_INPUT_RATE = 1000;

    private final Tag tag;
    private final TypeScope scope;
    private final Set<RelayAudience> relay = new LinkedHashSet<>();
    private int maxBytes;
    private int maxCollectionSize;
    private int maxRate;
    private int inputRate;
    private long timeoutMillis;
    private @Nullable String role;
    private @Nullable Kind on;

    private OptionsReader(Tag tag, TypeScope scope) {
        this.tag = tag;
        this.scope = scope;
    }

    /** The options, or nothing if it is unknown what the call is addressed to, and so what its handler takes. */
    static Optional<CallOptions> read(Tag tag, TypeScope scope, Target target, boolean request) {
        OptionsReader reader = new OptionsReader(tag, scope);
        tag.attempt(() -> {
            tag.options(OPTIONS, reader::option);
            reader.checkInput(target, request);
            reader.checkSenders(target, request);
            reader.checkAddress(target, request);
        });
        return tag.has("On") && reader.on == null ? Optional.empty() : Optional.of(reader.options());
    }

    private CallOptions options() {
        return new CallOptions(
                maxBytes,
                maxCollectionSize,
                maxRate,
                role,
                on == null ? null : on.name(),
                tag.has("AnyViewer"),
                List.copyOf(relay),
                tag.has("Concurrent"),
                timeoutMillis,
                inputRate);
    }

    private void option(String option) {
        switch (option) {
            case "MaxBytes" -> maxBytes = limit(option);
            case "MaxCollectionSize" -> maxCollectionSize = limit(option);
            case "MaxRate" -> maxRate = limit(option);
            case "Timeout" -> timeoutMillis = tag.millis(option);
            case "Input" -> inputRate = (int) tag.number(option, 1, MAX_INPUT_RATE);
            case "On" -> on = scope.kind(tag);
            case "Role" -> role = role();
            case "Relay" -> audiences();
            default -> {}
        }
    }

    private int limit(String option) {
        return (int) tag.number(option, 0, Integer.MAX_VALUE);
    }

    private String role() {
        if (OPTIONS.contains(tag.peek()) || tag.peek().equals("\"\"")) {
            throw tag.expected("a role's name after Role");
        }
        return tag.text("a role's name after Role");
    }

    private void audiences() {
        do {
            RelayAudience audience = tag.oneOf("an audience", List.of(RelayAudience.values()));
            if (!relay.add(audience)) {
                tag.report("Relay lists " + audience + " twice; keep one");
            }
        } while (tag.accept("|"));
    }

    private void checkInput(Target target, boolean request) {
        if (inputRate == 0) {
            return;
        }
        if (request || target != Target.SERVER) {
            tag.report("Input is only for a one-way call to the server; remove it, or declare `RemoteCall Server`");
        }
        if (tag.has("Concurrent")) {
            tag.report("an Input's handler can't await, so Concurrent has no effect; remove it");
        }
        if (maxRate != 0 && maxRate < inputRate) {
            tag.report("MaxRate " + maxRate + " would refuse some of the " + inputRate
                    + " inputs a second; remove MaxRate, because Input limits the rate");
        }
    }

    private void checkSenders(Target target, boolean request) {
        if (!relay.isEmpty() && (request || !target.reachesClients())) {
            tag.report("Relay is only for a one-way Client or All call; remove it, or declare `RemoteCall Client`");
            relay.clear();
        } else if (target != Target.SERVER && relay.isEmpty()) {
            String fix = target.reachesClients() && !request ? "remove it, or add Relay" : "remove it";
            Stream.of("MaxRate", "Role", "AnyViewer", "Concurrent")
                    .filter(tag::has)
                    .forEach(option -> tag.report(
                            option + " applies to calls from players, but no player can send this call; " + fix));
        }
        if (tag.has("Timeout") && !request) {
            tag.report("Timeout is only for a RemoteRequest; remove it, or make the call a request");
        }
    }

    private void checkAddress(Target target, boolean request) {
        Family family = on == null ? null : on.family();
        if (family == Family.PLAYER && target != Target.NODE) {
            tag.report("On Player is only for a Node call; remove it");
        }
        if (family == Family.AREA && target == Target.CLIENT && request) {
            tag.report("a request has one receiver, but an area has many clients; remove On, or make it a RemoteCall");
        }
        if (tag.has("AnyViewer") && family != Family.ENTITY) {
            tag.report(
                    "AnyViewer is only for a call addressed to an entity; remove it, or add On with an entity's kind");
        }
    }
}
