package dev.stemcall.client.internal;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Target;
import dev.stemcall.validation.AnyJson;
import dev.stemcall.validation.Validator;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Decoder;
import dev.stemcall.wire.Encoder;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.HStrings;
import dev.stemcall.wire.Text;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One client's contract, indexed, with its hstrings. The look-ups are for any thread; the rest is guarded by the connection's lock. */
final class Codec implements HStrings {
    private final Map<String, Call> toServer = new HashMap<>();
    private final Map<String, Call> toClient = new HashMap<>();
    private final Map<Integer, Call> calls = new HashMap<>();
    private final Map<Long, String> texts = new ConcurrentHashMap<>();
    private final Validator validator = new Validator(this);
    private final Decoder decoder = new Decoder(this, AnyJson.FORMAT);
    private final Encoder encoder = new Encoder(this, AnyJson.FORMAT);

    Codec(Contract contract) {
        for (Call call : contract.calls()) {
            if (call.target() != Target.NODE) {
                (call.target() == Target.SERVER ? toServer : toClient).put(call.name(), call);
                calls.put(call.id(), call);
            }
        }
        contract.hstrings().forEach(this::intern);
    }

    Call serverCall(String name) {
        return named(toServer, "Server", name);
    }

    Call clientCall(String name) {
        return named(toClient, "Client", name);
    }

    private static Call named(Map<String, Call> side, String target, String name) {
        Call call = side.get(name);
        if (call == null) {
            throw new IllegalArgumentException(
                    "there is no " + target + " call " + name + "; there are " + new TreeSet<>(side.keySet()));
        }
        return call;
    }

    @Nullable
    Call call(int id) {
        return calls.get(id);
    }

    void intern(String text) {
        texts.put(Text.hash(text), text);
    }

    @Override
    public @Nullable String text(long hash) {
        return texts.get(hash);
    }

    /** Whether the host knows the text is for the host to say. */
    @Override
    public long sending(String text) {
        return Text.hash(text);
    }

    /** A deep copy of a value, in the form in which it would arrive. For any thread. */
    @Nullable
    Object canonical(Type type, @Nullable Object value) {
        WireWriter out = new WireWriter();
        new Encoder(this, AnyJson.FORMAT).value(type, value, out, 0);
        return decoder.value(type, new WireReader(out.array(), 0, out.size()), 0);
    }

    void writeArguments(Call call, @Nullable Object[] arguments, WireWriter out, int ceiling) {
        int start = out.size();
        encoder.arguments(call.parameters(), arguments, out, call.options().maxCollectionSize());
        requireFit(out.size() - start, call.options().maxBytesUnder(ceiling));
    }

    void writeResult(Call call, @Nullable Object value, WireWriter out, int ceiling) {
        int start = out.size();
        if (call.result() != null) {
            encoder.value(call.result(), value, out, 0);
        }
        requireFit(out.size() - start, ceiling);
    }

    private static void requireFit(int bytes, int limit) {
        if (bytes > limit) {
            throw new BadValue(overLimit(bytes, limit));
        }
    }

    private static String overLimit(int bytes, int limit) {
        return "a payload of " + bytes + " bytes is over the limit of " + limit;
    }

    List<@Nullable Object> readArguments(Call call, WireReader in, int ceiling) {
        int maxBytes = call.options().maxBytesUnder(ceiling);
        if (in.remaining() > maxBytes) {
            throw new Failure(Code.TOO_LARGE, overLimit(in.remaining(), maxBytes));
        }
        int limit = call.options().maxCollectionSize();
        validator.arguments(call.parameters(), in, limit);
        return Arrays.asList(decoder.arguments(call.parameters(), in, limit, 0));
    }

    /** Reads a result, which fills the reader. A null type is {@code void}. */
    @Nullable
    Object readValue(@Nullable Type type, WireReader in) {
        validator.value(type, in, 0);
        return type == null ? null : decoder.value(type, in, 0);
    }
}
