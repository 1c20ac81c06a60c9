package dev.stemcall.cli.client;

import dev.stemcall.cli.command.CommandFailed;
import dev.stemcall.cli.command.SettingsOptions;
import dev.stemcall.client.Client;
import dev.stemcall.client.ClientBuilder;
import dev.stemcall.client.ClientListener;
import dev.stemcall.client.IncomingCall;
import dev.stemcall.client.Sender;
import dev.stemcall.client.WorldObject;
import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Target;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stemcall call}. */
@Command(
        name = "call",
        description = "Send one call to a running host. Print its answer and any incoming calls as JSON.")
public final class CallCommand implements Callable<Integer> {
    /** A one-way call has no answer, so there is no way to know when its effects have arrived. */
    private static final int ONE_WAY_WAIT_MILLIS = 500;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    SettingsOptions settings = new SettingsOptions();

    @Mixin
    HostOptions host = new HostOptions();

    @Mixin
    RelayOptions relay = new RelayOptions();

    @Option(names = "--token", paramLabel = "TOKEN", description = "The login token (default: a new guest).")
    String token = "";

    @Option(
            names = "--on",
            paramLabel = "OBJECT",
            description =
                    "The target of a call declared with On: an id or an area's name (default: the only visible one).")
    @Nullable
    String on;

    @Option(
            names = "--wait",
            paramLabel = "MS",
            description = "How long to wait for incoming calls (default: 0 after a request, 500 after a one-way call).")
    @Nullable
    Integer waitMillis;

    @Parameters(index = "0", paramLabel = "NAME", description = "The name of a Server call, a request or a relay.")
    String name = "";

    @Parameters(
            index = "1..*",
            paramLabel = "ARG",
            description = "The arguments, as JSON. A string or an enum needs no quotes.")
    List<String> words = new ArrayList<>();

    @Override
    public Integer call() throws InterruptedException, ExecutionException {
        ClientBuilder builder = host.builder(host.settings(settings));
        Contract contract = builder.fetchContract();
        Call call = find(contract);
        CompletableFuture<Failure> trouble = new CompletableFuture<>();
        builder.contract(contract)
                .token(token)
                .resume(false)
                .otherwise(this::print)
                .listener(new ClientListener() {
                    @Override
                    public void failed(String refused, Failure failure) {
                        trouble.complete(failure);
                    }

                    @Override
                    public void closed(Code code, String reason) {
                        trouble.complete(new Failure(code, reason));
                    }
                });
        try {
            @Nullable Object[] arguments = arguments(call);
            try (Client client = builder.connect()) {
                send(client, call, arguments, trouble);
                throw trouble.get(
                        Objects.requireNonNullElse(waitMillis, call.request() ? 0 : ONE_WAY_WAIT_MILLIS),
                        TimeUnit.MILLISECONDS);
            }
        } catch (TimeoutException noTrouble) {
            return 0;
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    /** A relay may share its name with a Server call, and then --relay says which is meant. */
    private Call find(Contract contract) {
        List<Call> relays = contract.calls().stream().filter(Call::relayable).toList();
        List<Call> meant = relay.given() ? relays : contract.calls(Target.SERVER);
        return Stream.concat(meant.stream(), relays.stream())
                .filter(call -> call.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new CommandFailed(
                        "the host has no " + (relay.given() ? "relay " : "Server call ") + name + "; it has "
                                + meant.stream().map(Call::name).sorted().toList()));
    }

    private void send(Client client, Call call, @Nullable Object[] arguments, CompletableFuture<Failure> trouble) {
        try {
            Sender sender = addressee(client, call);
            if (call.request()) {
                spec.commandLine().getOut().println(JsonValues.print(sender.request(name, arguments)));
            } else if (call.relayable()) {
                relay.send(sender, call, arguments);
                client.ping();
            } else {
                sender.call(name, arguments);
                client.ping();
            }
        } catch (Failure failure) {
            // If the host closed the connection, its reason says more than the request's.
            throw trouble.getNow(failure);
        }
    }

    private @Nullable Object[] arguments(Call call) {
        if (words.size() != call.parameters().size()) {
            throw new IllegalArgumentException(name + " takes "
                    + call.parameters().size() + " arguments " + call.parameters() + ", got " + words.size());
        }
        return IntStream.range(0, words.size())
                .mapToObj(i -> JsonValues.parse(call.parameters().get(i), words.get(i)))
                .toArray();
    }

    private Sender addressee(Client client, Call call) {
        String kind = call.options().on();
        if (kind == null) {
            if (on != null) {
                throw new IllegalArgumentException(name + " is not declared with On, so --on doesn't apply");
            }
            return client;
        }
        // What the connect hooks showed the player has arrived once a round trip has.
        client.ping();
        List<WorldObject> seen = Stream.of(Family.values())
                .flatMap(family -> client.objects(family).stream())
                .filter(object -> object.kind().equals(kind))
                .toList();
        List<WorldObject> meant = seen.stream()
                .filter(object -> on == null || on.equals(object.name()) || on.equals(Long.toString(object.id())))
                .toList();
        if (meant.size() != 1) {
            throw new CommandFailed(
                    name + " is declared On " + kind + ", and --on must name one that a new player sees: "
                            + (seen.isEmpty() ? "none is visible" : seen));
        }
        return meant.getFirst();
    }

    private @Nullable Object print(IncomingCall incoming) {
        spec.commandLine().getOut().println(JsonValues.printCall(incoming));
        if (incoming.call().request()) {
            throw new Failure(Code.UNKNOWN_CALL, "stemcall call answers no requests");
        }
        return null;
    }
}
