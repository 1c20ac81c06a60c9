package dev.stemcall.groovy.api;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import dev.stemcall.groovy.execution.Errors;
import dev.stemcall.groovy.execution.Fibers;
import dev.stemcall.groovy.execution.StopSwitch;
import dev.stemcall.groovy.types.Names;
import dev.stemcall.groovy.types.Route;
import dev.stemcall.groovy.types.TypeSources;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.api.TestGame;
import dev.stemcall.host.backend.Parameter;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Ties one instance's generated classes to its host. It belongs to the thread that runs the scripts. */
public final class Bridge {
    private final Contract contract;
    private final ScriptContext context;
    private final GeneratedClasses classes;
    private final FromHost fromHost;
    private final Fibers fibers;
    private final Call[] calls;
    private final Property[] properties;
    private final Map<Route, Map<String, Call>> callsByName = new EnumMap<>(Route.class);
    private final Map<String, Sender> prototypes = new HashMap<>();
    private final Map<String, KindClass> kinds = new HashMap<>();

    /** The class loader that generated classes find their bridge through. */
    public interface Owner {
        Bridge bridge();
    }

    public Bridge(Contract contract, ScriptContext context, ClassLoader loader, Errors errors, StopSwitch stopSwitch) {
        this.contract = contract;
        this.context = context;
        this.classes = new GeneratedClasses(loader);
        this.fibers = new Fibers(context, errors, stopSwitch, this::toScript);
        this.fromHost = new FromHost(contract, classes, fibers);
        this.calls = contract.calls().toArray(Call[]::new);
        this.properties = TypeSources.properties(contract).toArray(Property[]::new);
        for (Route route : Route.values()) {
            callsByName.put(route, new HashMap<>());
            Arrays.stream(calls)
                    .filter(route::takes)
                    .forEach(call -> callsOf(route).put(call.name(), call));
        }
    }

    public Fibers fibers() {
        return fibers;
    }

    public FromHost fromHost() {
        return fromHost;
    }

    ScriptContext context() {
        return context;
    }

    GeneratedClasses classes() {
        return classes;
    }

    /** The script's value for a handler's parameter. */
    public @Nullable Object argument(Parameter parameter, @Nullable Object value) {
        return switch (parameter) {
            case Parameter.Handle _ -> wrapOrNull((GameObject) value);
            case Parameter.Value declared -> fromHost.owned(declared.type(), value);
            case Parameter.Game _ ->
                classes.make(
                        TypeSources.TEST_PACKAGE + "Game",
                        new Class<?>[] {Bridge.class, TestGame.class},
                        this,
                        Objects.requireNonNull(value));
        };
    }

    public Handle wrap(GameObject object) {
        Object known = object.wrappers().get(context);
        if (known != null) {
            return (Handle) known;
        }
        Handle handle =
                kinds.computeIfAbsent(object.kind(), _ -> kindClass(object)).make(object);
        object.wrappers().put(context, handle);
        return handle;
    }

    /** A handler that outlives a reload may meet a kind that its version doesn't know. */
    private KindClass kindClass(GameObject object) {
        Optional<Kind> declared = contract.kind(object.kind()).filter(kind -> kind.family() == object.family());
        if (declared.isPresent()) {
            return new KindClass(this, declared.get(), classes.declared(object.kind()), contract);
        }
        Kind unknown = Kind.blank("", object.family());
        return new KindClass(
                this, unknown, classes.named(object.family() == Family.AREA ? Kind.AREA : "Entity"), contract);
    }

    @Nullable
    Handle wrapOrNull(@Nullable GameObject object) {
        return object == null ? null : wrap(object);
    }

    @SuppressWarnings("unchecked")
    <T extends Handle> List<T> wrapAll(List<? extends GameObject> objects) {
        List<T> handles = new ArrayList<>(objects.size());
        for (GameObject object : objects) {
            handles.add((T) wrap(object));
        }
        return handles;
    }

    /** The declared name of a kind that a script gives as a class or as text. */
    String kindName(Object kind) {
        if (!(kind instanceof Class<?> type)) {
            return String.valueOf(kind);
        }
        return contract.kinds().stream()
                .map(Kind::name)
                .filter(name -> Names.type(name).equals(type.getName()))
                .findFirst()
                .orElse(type.getName());
    }

    Call call(int index) {
        return calls[index];
    }

    @Nullable
    Call call(Route route, String name) {
        return callsOf(route).get(name);
    }

    private Map<String, Call> callsOf(Route route) {
        return Objects.requireNonNull(callsByName.get(route));
    }

    IllegalArgumentException noSuchCall(Route route, String name) {
        String mend = Arrays.stream(Route.values())
                .filter(other -> call(other, name) != null)
                .findFirst()
                .map(other -> route == Route.RELAY && other != Route.NODE && other != Route.SERVER
                        ? "give its tag the option Relay"
                        : "it is declared for " + other)
                .orElse("declare it with a RemoteCall or RemoteRequest tag");
        return new IllegalArgumentException(route + " has no call " + name + "; " + mend);
    }

    Property property(int index) {
        return properties[index];
    }

    Sender prototype(Route route) {
        return prototype(route, route.className());
    }

    Sender prototype(Route route, String className) {
        Sender known = prototypes.get(className);
        if (known == null) {
            known = ((Sender) classes.make(className, new Class<?>[0])).$of(this, route);
            prototypes.put(className, known);
        }
        return known;
    }

    CompletableFuture<@Nullable Void> done(CompletableFuture<@Nullable Void> future) {
        return fibers.future(future, _ -> null);
    }

    /** The host's failures as the classes that scripts catch; any other error as it is. */
    Throwable toScript(Throwable error) {
        return switch (error) {
            case Refusal refusal ->
                (Throwable) classes.make("Refusal", new Class<?>[] {CharSequence.class}, refusal.reason());
            case Failure failure ->
                (Throwable) classes.make(
                        "Failure", new Class<?>[] {Code.class, String.class}, failure.code(), failure.reason());
            default -> error;
        };
    }
}
