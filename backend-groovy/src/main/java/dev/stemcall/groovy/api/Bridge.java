package dev.stemcall.groovy.api;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Property;
import dev.stemcall.groovy.execution.ErrorFormatter;
import dev.stemcall.groovy.execution.Fibers;
import dev.stemcall.groovy.execution.StopSwitch;
import dev.stemcall.groovy.types.ApiMethods;
import dev.stemcall.groovy.types.CallClasses;
import dev.stemcall.groovy.types.Names;
import dev.stemcall.groovy.types.TypeSources;
import dev.stemcall.host.api.BaseObject;
import dev.stemcall.host.api.Refusal;
import dev.stemcall.host.api.model.ApiType;
import dev.stemcall.host.api.model.Route;
import dev.stemcall.host.api.model.ScriptApi;
import dev.stemcall.host.backend.Parameter;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ties one instance's generated classes to its host. It belongs to the thread that runs the scripts. */
public final class Bridge {
    private final Contract contract;
    private final ScriptContext context;
    private final GeneratedClasses classes;
    private final FromHost fromHost;
    private final Fibers fibers;
    private final Call[] calls;
    private final List<Property> properties;
    private final ApiResults results = new ApiResults(this);
    private final Map<Route, Map<String, Call>> callsByName = new EnumMap<>(Route.class);
    private final Map<String, Sender> prototypes = new HashMap<>();
    private final Map<String, ApiClass> kinds = new HashMap<>();
    private final Map<ApiType, Map<String, ApiClass>> apiClasses = new HashMap<>();

    /** The class loader that generated classes find their bridge through. */
    public interface Owner {
        Bridge bridge();
    }

    public Bridge(
            Contract contract,
            ScriptContext context,
            ClassLoader loader,
            ErrorFormatter errors,
            StopSwitch stopSwitch) {
        this.contract = contract;
        this.context = context;
        this.classes = new GeneratedClasses(loader);
        this.fibers = new Fibers(context, errors, stopSwitch, this::toScript);
        this.fromHost = new FromHost(contract, classes, fibers, this::wrap);
        this.calls = contract.calls().toArray(Call[]::new);
        this.properties = TypeSources.properties(contract);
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
            case Parameter.Handle _ -> value == null ? null : wrap((BaseObject) value);
            case Parameter.Value declared -> fromHost.owned(declared.type(), value);
            case Parameter.Api api -> results.convert(api.type(), value);
        };
    }

    ApiResults results() {
        return results;
    }

    Object wrap(BaseObject object) {
        Object known = object.wrappers().get(context);
        if (known != null) {
            return known;
        }
        ApiObject handle =
                kinds.computeIfAbsent(object.kind(), _ -> kindClass(object)).make(object);
        object.wrappers().put(context, handle);
        return handle;
    }

    /** A handler that outlives a reload may meet a kind that its version doesn't know. */
    private ApiClass kindClass(BaseObject object) {
        ApiType type = ScriptApi.type(object.family());
        Optional<Kind> declared = contract.kind(object.kind()).filter(kind -> kind.family() == object.family());
        return declared.isPresent()
                ? new ApiClass(this, type, declared.get(), classes.declared(object.kind()))
                : new ApiClass(this, type, Kind.blank(object.kind(), object.family()), classes.named(type.name()));
    }

    /** For any type but those of game objects. */
    ApiClass apiClass(ApiType type, @Nullable Kind addressed) {
        return apiClasses
                .computeIfAbsent(type, _ -> new HashMap<>())
                .computeIfAbsent(
                        addressed == null ? "" : addressed.name(),
                        _ -> new ApiClass(
                                this,
                                type,
                                addressed,
                                type.equals(ScriptApi.HOST)
                                        ? ApiObject.class
                                        : classes.named(ApiMethods.className(type))));
    }

    Kind playerKind() {
        return contract.kind(Kind.PLAYER).orElseThrow();
    }

    /** The declared name of a kind that a script gives  as a class. */
    String kindName(Class<?> type) {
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
        return route.noSuchCall(name, contract);
    }

    /** In the order in which generated accessors number them. */
    List<Property> properties() {
        return properties;
    }

    Sender prototype(Route route, @Nullable Kind addressed) {
        String className = CallClasses.name(route, addressed, contract);
        Sender known = prototypes.get(className);
        if (known == null) {
            known = ((Sender) classes.make(className, new Class<?>[0])).$of(this, route);
            prototypes.put(className, known);
        }
        return known;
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
