package dev.stemcall.groovy.api;

import dev.stemcall.groovy.execution.SneakyThrow;
import dev.stemcall.groovy.types.ApiMethods;
import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.model.Member;
import dev.stemcall.host.api.model.Overload;
import dev.stemcall.host.api.model.ScriptApi;
import dev.stemcall.host.api.model.ValueType;
import dev.stemcall.wire.Failure;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A built-in property or method, for the objects of one {@link ApiClass}. */
final class MemberBinding implements Accessor {
    /** A list as the host last gave it, with the scripts' object for each element. */
    @SuppressWarnings("ArrayRecordComponent") // The array is shared, not compared.
    private record Snapshot(Object source, Object[] elements) {}

    private final ApiClass owner;
    private final Member member;
    private final int slot;
    private final boolean objectList;
    private final boolean frozen;
    private final boolean takesNamedArguments;
    private final boolean[] takesData;
    private @Nullable Sender prototype;

    /** Takes its place in each object's cache, or -1. */
    MemberBinding(ApiClass owner, Member member, int slot) {
        this.owner = owner;
        this.member = member;
        this.slot = slot;
        this.objectList = member.isObjectList() && !owner.type.isData();
        this.frozen = member.isFrozen() && !owner.type.isData();
        this.takesNamedArguments = member.overloads().stream().anyMatch(ApiMethods::takesNamedArguments);
        this.takesData = new boolean[member.overloads().getLast().parameters().size() + 1];
        for (int i = 0; i < takesData.length; i++) {
            takesData[i] = member.takesDataAt(i);
        }
    }

    static boolean isCached(Member member) {
        return member.isConstant() || member.isObjectList() || member.owner().isData();
    }

    @Override
    public @Nullable Object read(ApiObject object) {
        if (slot < 0) {
            return readNow(object);
        }
        @Nullable Object[] cache = object.cache;
        if (cache == null) {
            cache = new Object[owner.cacheSize()];
            object.cache = cache;
        }
        if (objectList) {
            return readList(object, cache);
        } else if (cache[slot] == null) {
            cache[slot] = readNow(object);
        }
        return cache[slot];
    }

    private @Nullable Object readNow(ApiObject object) {
        Object value = member.read(object.subject);
        return frozen && value != null
                ? owner.bridge.results().frozen(member.type(), value)
                : result(member.overloads().getFirst(), value);
    }

    /** The host gives the same list until its contents change, so reading it again costs no copy. */
    @SuppressWarnings("ReferenceEquality")
    private Object readList(ApiObject object, @Nullable Object[] cache) {
        Object source = Objects.requireNonNull(member.read(object.subject));
        if (cache[slot] instanceof Snapshot known && known.source == source) {
            return new CopyOnWriteList(known.elements);
        }
        Object[] elements =
                ((List<?>) Objects.requireNonNull(owner.bridge.results().convert(member.type(), source))).toArray();
        cache[slot] = new Snapshot(source, elements);
        return new CopyOnWriteList(elements);
    }

    @Override
    public boolean isWritable() {
        return member.setter() != null;
    }

    @Override
    public void write(ApiObject object, @Nullable Object value) {
        member.write(object.subject, argument(0, value));
    }

    /** The array is used up. */
    @Nullable
    Object call(ApiObject object, @Nullable Object[] given) {
        @Nullable Object[] arguments = inOrder(given);
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = argument(i, arguments[i]);
        }
        Overload overload = member.select(arguments);
        try {
            return result(overload, overload.invoke(object.subject, arguments));
        } catch (Failure failure) {
            throw SneakyThrow.unchanged(owner.bridge.toScript(failure));
        }
    }

    /** Groovy passes named arguments first, and a variable number as one array. */
    private @Nullable Object[] inOrder(@Nullable Object[] given) {
        int last = given.length - 1;
        if (takesNamedArguments && last > 0 && given[0] instanceof Map) {
            Collections.rotate(Arrays.asList(given), -1);
        } else if (member.overloads().getLast().isVariadic() && last >= 0 && given[last] instanceof Object[] rest) {
            @Nullable Object[] all = Arrays.copyOf(given, last + rest.length);
            System.arraycopy(rest, 0, all, last, rest.length);
            return all;
        }
        return given;
    }

    private @Nullable Object argument(int place, @Nullable Object value) {
        if (takesData[Math.min(place, takesData.length - 1)]) {
            return ToHost.stored(value);
        }
        return value instanceof Class<?> kind ? owner.bridge.kindName(kind) : ToHost.argument(value);
    }

    private @Nullable Object result(Overload overload, @Nullable Object value) {
        Bridge bridge = owner.bridge;
        if (value == null) {
            return null;
        } else if (overload.result() instanceof ValueType.Calls calls) {
            if (prototype == null) {
                prototype = bridge.prototype(calls.route(), owner.addressed);
            }
            return prototype.$through((Caller) value);
        } else if (overload.narrowsAudience()) {
            return bridge.apiClass(ScriptApi.AUDIENCE, owner.addressed).make(value);
        } else if (ApiMethods.awaitsByItself(member) && overload.result() instanceof ValueType.FutureOf future) {
            return bridge.results().convert(future.value(), bridge.fibers().await((CompletionStage<?>) value));
        }
        return bridge.results().convert(overload.result(), value);
    }
}
