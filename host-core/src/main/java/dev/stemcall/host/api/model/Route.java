package dev.stemcall.host.api.model;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Target;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways to send, each with the calls that it takes. */
public enum Route {
    CLIENT("ClientCall"),
    NODE("NodeCall"),
    ALL("AllCall"),
    SERVER("ServerCall"),
    RELAY("relay");

    private final String member;

    Route(String member) {
        this.member = member;
    }

    /** A Caller's route is the end of its method's name, as in {@code playerClientCall}. */
    static Route ofMember(String name) {
        return Stream.of(values())
                .filter(route -> Member.capitalize(name).endsWith(Member.capitalize(route.member)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(name + " must end with one of " + List.of(values())));
    }

    public boolean takes(Call call) {
        return switch (this) {
            case CLIENT -> call.target() == Target.CLIENT;
            case NODE -> call.target() == Target.NODE;
            case ALL -> call.target() == Target.ALL;
            case SERVER -> call.target() == Target.SERVER;
            case RELAY -> call.relayable();
        };
    }

    /** Its calls that are addressed to a kind, or to nothing. */
    public List<Call> addressed(@Nullable String kind, Contract contract) {
        return contract.calls().stream()
                .filter(call -> takes(call) && Objects.equals(call.options().on(), kind))
                .toList();
    }

    /** The error for a name that is none of its calls. */
    public IllegalArgumentException noSuchCall(String name, Contract contract) {
        return new IllegalArgumentException(member + " has no call " + name + ": " + fix(name, contract));
    }

    private String fix(String name, Contract contract) {
        for (Call call : contract.calls()) {
            if (call.name().equals(name)) {
                return this == RELAY && call.target().reachesClients()
                        ? "its declaration has no Relay option"
                        : "it is declared for " + call.target() + ", so send it with " + call.target() + "Call";
            }
        }
        List<String> names =
                contract.calls().stream().filter(this::takes).map(Call::name).toList();
        return "declare it with ///@ RemoteCall"
                + (names.isEmpty() ? "" : ", or use one of " + String.join(", ", names));
    }

    /** The member that scripts send through. */
    @Override
    public String toString() {
        return member;
    }
}
