package dev.stemcall.graaljs;

import dev.stemcall.host.api.Caller;
import dev.stemcall.host.api.model.Member;
import dev.stemcall.wire.PlainObject;
import dev.stemcall.wire.UnsupportedValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * All of Java that the runtime can call; it is public only for GraalJS. No method is overloaded or takes varargs, since both
 * are slow from there. An error is returned packed instead of thrown, so that scripts catch real JavaScript errors.
 */
public final class Bridge {
    /** How many values {@link #send} takes. */
    static final int SLOTS = 6;

    static final UnsupportedValue UNDEFINED = Member.UNDEFINED;

    private final Operations operations;
    private final ScriptEntry gate;
    private final Packer packer;
    private final StepBridge steps;

    Bridge(Operations operations, ScriptEntry gate, Packer packer, StepBridge steps) {
        this.steps = steps;
        this.operations = operations;
        this.gate = gate;
        this.packer = packer;
    }

    /** Sends the first {@code count} values. Gives true for a one-way call. */
    @HostAccess.Export
    public Object send(
            Object caller, Object call, int count, Object a, Object b, Object c, Object d, Object e, Object f) {
        return sendAll(caller, call, first(count, a, b, c, d, e, f));
    }

    /** Like {@link #send}, for values that were not converted. Gives false, and sends nothing, if one has to be. */
    @HostAccess.Export
    public Object sendPrimitives(
            Object caller, Object call, int count, Object a, Object b, Object c, Object d, Object e, Object f) {
        if (count > SLOTS) {
            return false;
        }
        Object[] arguments = first(count, a, b, c, d, e, f);
        for (Object argument : arguments) {
            if (!(argument instanceof Number || argument instanceof String || argument instanceof Boolean)) {
                return false;
            }
        }
        return sendAll(caller, call, arguments);
    }

    private static Object[] first(int count, Object a, Object b, Object c, Object d, Object e, Object f) {
        return switch (count) {
            case 0 -> new Object[] {};
            case 1 -> new Object[] {a};
            case 2 -> new Object[] {a, b};
            case 3 -> new Object[] {a, b, c};
            case 4 -> new Object[] {a, b, c, d};
            case 5 -> new Object[] {a, b, c, d, e};
            default -> new Object[] {a, b, c, d, e, f};
        };
    }

    @HostAccess.Export
    public Object sendList(Object caller, Object call, Object arguments) {
        return sendAll(caller, call, ((List<?>) arguments).toArray());
    }

    private static Object sendAll(Object caller, Object call, Object[] arguments) {
        CallOperations.Sendable sendable = (CallOperations.Sendable) call;
        try {
            CompletableFuture<?> answer = ((Caller) caller).send(sendable.call(), arguments);
            return answer == null ? true : Packer.promise(answer, sendable.result());
        } catch (RuntimeException e) {
            return packed(e);
        }
    }

    /** Calls a method of the API with the first {@code count} values; or, if that is over {@link #SLOTS}, with the list {@code a}. */
    @HostAccess.Export
    public @Nullable Object invoke(
            Object member, Object receiver, int count, Object a, Object b, Object c, Object d, Object e, Object f) {
        try {
            return ((ApiOperations.Binding) member)
                    .call(receiver, count > SLOTS ? ((List<?>) a).toArray() : first(count, a, b, c, d, e, f));
        } catch (RuntimeException error) {
            return packed(error);
        }
    }

    @HostAccess.Export
    public Object operation(String name) {
        return operations.get(name);
    }

    @HostAccess.Export
    public @Nullable Object run(Object operation, Object a, Object b, Object c, Object d) {
        try {
            return ((Operations.Of4) operation).run(a, b, c, d);
        } catch (RuntimeException e) {
            return packed(e);
        }
    }

    @HostAccess.Export
    public @Nullable Object whenDone(Object pending, Value settle) {
        try {
            gate.whenDone((Packer.Pending) pending, settle);
            return null;
        } catch (RuntimeException e) {
            return packed(e);
        }
    }

    /** An interrupt must go on unwinding the script. */
    private static Object packed(RuntimeException error) {
        if (error instanceof PolyglotException) {
            throw error;
        }
        return Packer.error(error);
    }

    @HostAccess.Export
    public Object steps() {
        return steps;
    }

    @HostAccess.Export
    public void answer(Object value) {
        gate.answer(value);
    }

    @HostAccess.Export
    public Object suspend() {
        return gate.suspend();
    }

    @HostAccess.Export
    public void resolve(Object run, Object value) {
        gate.resolve((ScriptEntry.Waiting) run, value);
    }

    @HostAccess.Export
    public void reject(Object run, Value error) {
        gate.reject((ScriptEntry.Waiting) run, error);
    }

    @HostAccess.Export
    public void unhandled(Value error) {
        gate.unhandled(error);
    }

    @HostAccess.Export
    public Object fieldNames(int record) {
        return packer.fieldNames(record);
    }

    @HostAccess.Export
    public Object hold(Value value) {
        return new OpaqueValue(value);
    }

    @HostAccess.Export
    public Object foreign(String description) {
        return new UnsupportedValue(description);
    }

    /** Never a Long, which would become a number on its way through the script. */
    @HostAccess.Export
    public Object bigint(String digits) {
        return new BigInteger(digits);
    }

    @HostAccess.Export
    public Object bytes(Value buffer, int offset, int length) {
        byte[] bytes = new byte[length];
        buffer.readBuffer(offset, bytes, 0, length);
        return bytes;
    }

    @HostAccess.Export
    public Object list() {
        return new ArrayList<>();
    }

    @HostAccess.Export
    public Object object() {
        return new PlainObject();
    }

    @HostAccess.Export
    public Object map() {
        return new LinkedHashMap<>();
    }

    @HostAccess.Export
    @SuppressWarnings("unchecked")
    public void add(Object list, Object element) {
        ((List<Object>) list).add(element);
    }

    @HostAccess.Export
    @SuppressWarnings("unchecked")
    public void put(Object map, Object key, Object value) {
        ((Map<Object, Object>) map).put(key, value);
    }
}
