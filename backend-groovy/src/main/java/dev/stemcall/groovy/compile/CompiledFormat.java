package dev.stemcall.groovy.compile;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.groovy.compile.Compiled.HandlerMethod;
import dev.stemcall.groovy.compile.Compiled.ScriptClass;
import dev.stemcall.host.backend.Section;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@link Compiled} as bytes, for the cache. Only the build that wrote them reads them. */
final class CompiledFormat {
    private CompiledFormat() {}

    static byte[] write(Compiled compiled) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(compiled.classes().size());
            for (Map.Entry<String, byte[]> type : compiled.classes().entrySet()) {
                out.writeUTF(type.getKey());
                out.writeInt(type.getValue().length);
                out.write(type.getValue());
            }
            out.writeInt(compiled.declared().size());
            for (ScriptClass type : compiled.declared()) {
                write(out, type.origin(), type.name(), type.simpleName());
                out.writeInt(type.handlers().size());
                for (HandlerMethod handler : type.handlers()) {
                    write(
                            out,
                            handler.origin(),
                            handler.section().name(),
                            handler.owner(),
                            handler.name(),
                            handler.descriptor());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static Compiled read(byte[] bytes, Set<String> paths, ClassLoader libraries) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            Map<String, byte[]> classes = new HashMap<>();
            for (int left = in.readInt(); left > 0; left--) {
                classes.put(in.readUTF(), in.readNBytes(in.readInt()));
            }
            List<ScriptClass> declared = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                List<HandlerMethod> handlers = new ArrayList<>();
                declared.add(new ScriptClass(in.readUTF(), in.readUTF(), origin(in), handlers));
                for (int count = in.readInt(); count > 0; count--) {
                    handlers.add(new HandlerMethod(
                            Section.valueOf(in.readUTF()), in.readUTF(), in.readUTF(), in.readUTF(), origin(in)));
                }
            }
            return new Compiled(classes, declared, paths, libraries);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(DataOutputStream out, Origin origin, String... before) throws IOException {
        for (String text : before) {
            out.writeUTF(text);
        }
        out.writeUTF(origin.file());
        out.writeInt(origin.line());
    }

    private static Origin origin(DataInputStream in) throws IOException {
        return new Origin(in.readUTF(), in.readInt());
    }
}
