package dev.stemcall.host.payload;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Target;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.validation.AnyJson;
import dev.stemcall.validation.Validator;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Decoder;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.Type;
import dev.stemcall.wire.WireReader;
import java.util.ArrayDeque;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Encodes, validates and decodes one node's payloads. Belongs to the node's thread. */
public final class Payloads {
    private static final int MAX_SPARE_BUFFERS = 256;

    private final int ceiling;
    private final int maxValues;
    private final HStringTable hstrings;
    private final Validator validator;
    private final Decoder decoder;

    /** A stack, because encoding a Groovy value can run script code, which can send. */
    private final ArrayDeque<FrameBuffer> spare = new ArrayDeque<>();

    public Payloads(Settings.Limits limits) {
        this.ceiling = limits.maxPayloadBytes();
        this.maxValues = limits.maxPayloadValues();
        this.hstrings = new HStringTable(limits.maxHstrings());
        this.validator = new Validator(hstrings);
        this.decoder = new Decoder(hstrings, AnyJson.FORMAT);
    }

    public int ceiling() {
        return ceiling;
    }

    public HStringTable hstrings() {
        return hstrings;
    }

    public Validator validator() {
        return validator;
    }

    public Decoder decoder() {
        return decoder;
    }

    /** An empty buffer. Giving it back with {@link #release} saves making another, but is not required. */
    public FrameBuffer borrow() {
        FrameBuffer out = spare.isEmpty() ? new FrameBuffer(hstrings) : spare.pop();
        out.begin();
        return out;
    }

    public void release(FrameBuffer out) {
        // A step that sends many calls borrows as many buffers.
        if (spare.size() < MAX_SPARE_BUFFERS) {
            spare.push(out);
        }
    }

    /** Appends a call's arguments, and returns their size. Throws {@code BadValue}. */
    public int writeArguments(Call call, @Nullable Object[] arguments, FrameBuffer out) {
        int start = out.bytes().size();
        try {
            out.encoder()
                    .arguments(
                            call.parameters(),
                            arguments,
                            out.bytes(),
                            call.options().maxCollectionSize());
        } catch (BadValue bad) {
            throw new BadValue(call.name() + ": " + bad.getMessage());
        }
        int size = out.bytes().size() - start;
        if (size > call.options().maxBytesUnder(ceiling)) {
            throw new BadValue(call.name() + ": " + tooLarge(call, size));
        }
        return size;
    }

    /** A call's arguments alone. Throws {@code BadValue}. */
    public byte[] encodeArguments(Call call, @Nullable Object[] arguments) {
        FrameBuffer out = borrow();
        writeArguments(call, arguments, out);
        byte[] payload = out.bytes().toBytes();
        release(out);
        return payload;
    }

    /** Appends a request's answer. Only the ceiling bounds it: a call's own limits are for its arguments. */
    public void writeResult(Call call, @Nullable Object value, FrameBuffer out) {
        Type type = call.result();
        int start = out.bytes().size();
        if (type != null) {
            out.encoder().value(type, value, out.bytes(), 0);
        }
        if (out.bytes().size() - start > ceiling) {
            throw new BadValue((out.bytes().size() - start) + " bytes are over the limit of " + ceiling
                    + " (limits.max_payload_bytes)");
        }
    }

    /** Validates and decodes a request's answer. Throws {@code Failure}. */
    public @Nullable Object readResult(Call call, WireReader in) {
        Type type = call.result();
        try {
            long values = validator.value(type, in, 0);
            if (call.target() == Target.CLIENT) {
                requireFew(values);
            }
        } catch (Failure broken) {
            throw broken.in("the answer to " + call.name());
        }
        return type == null ? null : decoder.value(type, in, 0);
    }

    /** Returns how many values they hold. Throws {@code Failure}. */
    public long validateArguments(Call call, WireReader in) {
        return validator.arguments(call.parameters(), in, call.options().maxCollectionSize());
    }

    /** Refuses what a client sent if it would be too large once decoded. */
    public void requireFew(long values) {
        if (values > maxValues) {
            throw new Failure(
                    Code.TOO_LARGE,
                    values + " values are over the limit of " + maxValues + " (limits.max_payload_values)");
        }
    }

    /** Decodes validated arguments, after {@code leading} slots for the caller to fill. */
    public @Nullable Object[] readArguments(Call call, WireReader in, int leading) {
        return decoder.arguments(call.parameters(), in, call.options().maxCollectionSize(), leading);
    }

    /** Says which limit arguments of this size are over. */
    public String tooLarge(Call call, int size) {
        int limit = call.options().maxBytesUnder(ceiling);
        String names = call.parameters().stream().map(Field::name).collect(Collectors.joining(", "));
        return "the arguments (" + names + ") take " + size + " bytes, over "
                + (limit == call.options().maxBytes() ? "MaxBytes " : "limits.max_payload_bytes, ") + limit;
    }
}
