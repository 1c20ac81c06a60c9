package dev.stemcall.contract.metadata;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.tags.Declaration;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.WireReader;
import dev.stemcall.wire.WireWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/** The bytes of {@code server.meta} and {@code client.meta}. A contract has exactly one encoding for each side. */
public final class MetadataFormat {
    /** Version 1 has the same layout, with fewer kinds of declaration. */
    public static final int VERSION = 2;

    private static final byte[] MAGIC = "STEMMETA".getBytes(StandardCharsets.US_ASCII);
    private static final int CHECKSUM_BYTES = 4;

    private MetadataFormat() {}

    public static byte[] encode(Metadata metadata) {
        BakedSide side = metadata.side();
        WireWriter out = new WireWriter().bytes(MAGIC).int32(metadata.version()).string(side.toString());
        List<Declaration> definitions = metadata.definitions();
        out.int32(definitions.size());
        definitions.forEach(definition -> write(definition, out));
        out.int32(metadata.contract().calls().size());
        for (Call call : Declaration.sortedCalls(metadata.contract())) {
            Binding binding = metadata.binding(call);
            write(Declaration.of(call), out);
            out.int32(call.id()).string(side.direction(call)).string(binding.backend());
            out.int32(binding.handlers().size());
            binding.handlers().forEach((section, syntax) -> out.string(section).string(syntax));
        }
        return out.int32(checksum(out.array(), out.size())).toBytes();
    }

    /**
     * Accepts only what {@link #encode} writes.
     *
     * @throws IllegalArgumentException with the reason, for any other bytes
     */
    public static Metadata decode(byte[] bytes) {
        WireReader in = new WireReader(bytes);
        if (bytes.length < MAGIC.length + 4 + CHECKSUM_BYTES || !Arrays.equals(in.copy(MAGIC.length), MAGIC)) {
            throw new IllegalArgumentException("it is not Stemcall metadata");
        }
        int version = in.int32();
        if (version < 1 || version > VERSION) {
            throw new IllegalArgumentException(
                    "it has version " + version + ", but this Stemcall reads versions 1 to " + VERSION);
        }
        int end = bytes.length - CHECKSUM_BYTES;
        if (new WireReader(bytes, end, bytes.length).int32() != checksum(bytes, end)) {
            throw new IllegalArgumentException("it is damaged or incomplete: its checksum is wrong");
        }
        Metadata metadata;
        try {
            Metadata read = read(in);
            metadata = new Metadata(version, read.side(), read.contract(), read.bindings());
        } catch (Failure e) {
            throw new IllegalArgumentException("it is damaged: " + e.reason(), e);
        }
        // One comparison refuses bad UTF-8, wrong order or direction, a missing limit and bytes left over.
        if (!Arrays.equals(encode(metadata), bytes)) {
            throw new IllegalArgumentException("it is not in the format that `stemcall bake` writes");
        }
        return metadata;
    }

    private static Metadata read(WireReader in) {
        BakedSide side = in.string().equals(BakedSide.CLIENT.toString()) ? BakedSide.CLIENT : BakedSide.SERVER;
        List<Declaration> declarations = new ArrayList<>();
        repeat(in, () -> declarations.add(new Declaration(in.string(), in.string())));
        Map<Integer, Binding> bindings = new HashMap<>();
        repeat(in, () -> {
            declarations.add(new Declaration(in.string(), in.string()));
            int id = in.int32();
            // The direction follows from the tag, and is checked with the rest.
            in.string();
            String backend = in.string();
            Map<String, String> handlers = new HashMap<>();
            repeat(in, () -> handlers.put(in.string(), in.string()));
            bindings.put(id, new Binding(backend, handlers));
        });
        return Metadata.bake(side, Declaration.parse(declarations), call -> {
            Binding binding = bindings.get(call.id());
            if (binding == null) {
                throw Failure.malformed("the id of " + call.name() + " doesn't match its signature");
            }
            return binding;
        });
    }

    private static void write(Declaration declaration, WireWriter out) {
        out.string(declaration.tag()).string(declaration.source());
    }

    private static void repeat(WireReader in, Runnable item) {
        for (int left = in.count(8, 0); left > 0; left--) {
            item.run();
        }
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
