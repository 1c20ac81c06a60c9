package dev.stemcall.graaljs;

import dev.stemcall.host.api.BaseObject;
import dev.stemcall.host.api.model.ApiType;
import dev.stemcall.host.api.model.Member;
import dev.stemcall.host.api.model.Overload;
import dev.stemcall.host.api.model.ScriptApi;
import dev.stemcall.host.api.model.ValueType;
import dev.stemcall.host.api.model.ValueType.Simple;
import dev.stemcall.host.backend.ScriptContext;
import dev.stemcall.wire.Failure;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Packs what the API returns, by its Java type. */
final class ApiResults {
    private final ScriptRealm realm;
    private final ScriptContext context;
    private final Packer packer;
    private final Map<Object, Object> interned = new HashMap<>();

    ApiResults(ScriptRealm realm, ScriptContext context, Packer packer) {
        this.realm = realm;
        this.context = context;
        this.packer = packer;
    }

    TypePacker of(Member member, Overload overload) {
        return member.name().equals("sleep") && member.owner().equals(ScriptApi.HOST)
                ? present(future -> Packer.promiseThatCannotFail((CompletionStage<?>) future))
                : of(overload.result());
    }

    TypePacker of(ValueType type) {
        return switch (type) {
            case Simple.LONG, Simple.MILLIS -> present(value -> Packer.number((Long) value));
            case Simple.INSTANT -> present(value -> Packer.number(((Instant) value).toEpochMilli()));
            case Simple.BYTES, Simple.ANY -> packer::untyped;
            case Simple.POINT -> data(ScriptApi.type(dev.stemcall.host.api.Point.class));
            case Simple.FAILURE -> present(value -> fields((Failure) value));
            case Simple _, ValueType.Calls _, ValueType.KindName _ -> TypePacker.AS_IT_IS;
            case ValueType.Choice _ -> present(Object::toString);
            case ValueType.OrNull nullable -> of(nullable.inner());
            case ValueType.ListOf list -> Packer.orNull(Packer.array(of(list.element())));
            case ValueType.MapOf map -> {
                TypePacker each = of(map.value());
                yield present(value -> Packer.object((Map<?, ?>) value, each));
            }
            case ValueType.FutureOf future -> {
                TypePacker result = of(future.value());
                yield present(value -> Packer.promise((CompletionStage<?>) value, result));
            }
            case ValueType.Api api when api.type().isGameObject() -> present(value -> handle((BaseObject) value));
            case ValueType.Api api -> present(value -> object(api.type(), value));
        };
    }

    Object handle(BaseObject object) {
        Object known = object.wrappers().get(context);
        if (known != null) {
            return known;
        }
        ApiType type = ScriptApi.type(object.family());
        Object made = realm.call("makeHandle", object, type, type.name(), Packer.number(object.id()), object.kind());
        object.wrappers().put(context, made);
        return made;
    }

    private Object object(ApiType type, Object subject) {
        if (type.isData()) {
            return Objects.requireNonNull(data(type).pack(subject));
        }
        return type.isInterned() ? interned.computeIfAbsent(subject, _ -> wrap(type, subject)) : wrap(type, subject);
    }

    private Object wrap(ApiType type, Object subject) {
        return realm.call("makeObject", subject, type, type.name());
    }

    private TypePacker data(ApiType type) {
        return present(record -> {
            Map<String, @Nullable Object> packed = new LinkedHashMap<>();
            type.members()
                    .forEach(member ->
                            packed.put(member.name(), of(member.type()).pack(member.read(record))));
            return Packer.object(packed, TypePacker.AS_IT_IS);
        });
    }

    private static Object fields(Failure failure) {
        return Packer.object(
                new TreeMap<>(Map.of("code", failure.code().toString(), "reason", failure.reason())),
                TypePacker.AS_IT_IS);
    }

    private static TypePacker present(UnaryOperator<Object> pack) {
        return value -> value == null ? null : pack.apply(value);
    }
}
