package dev.stemcall.cli.client;

import dev.stemcall.client.Sender;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.RelayAudience;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for a relay's audience and receiver. */
final class RelayOptions {
    @Option(names = "--relay", paramLabel = "AUDIENCE", description = "The audience of a call declared with Relay.")
    @Nullable
    String audience;

    @Option(names = "--to", paramLabel = "PLAYER", description = "The receiving player's id, for --relay SingleClient.")
    @Nullable
    Long player;

    boolean given() {
        return audience != null || player != null;
    }

    /** @throws IllegalArgumentException if the options don't fit the call's declaration */
    void send(Sender sender, Call call, @Nullable Object[] arguments) {
        List<RelayAudience> declared = call.options().relay();
        RelayAudience chosen = Optional.ofNullable(audience)
                .flatMap(RelayAudience::named)
                .filter(declared::contains)
                .orElseThrow(() -> new IllegalArgumentException(
                        call.name() + " is a relay, so it needs --relay with one of " + declared));
        if ((chosen == RelayAudience.SINGLE_CLIENT) != (player != null)) {
            throw new IllegalArgumentException("--to and --relay SingleClient must be used together");
        }
        if (player != null) {
            sender.relayTo(player, call.name(), arguments);
        } else {
            sender.relay(chosen, call.name(), arguments);
        }
    }
}
