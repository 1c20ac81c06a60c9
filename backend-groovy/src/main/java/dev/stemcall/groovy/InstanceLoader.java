package dev.stemcall.groovy;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.groovy.api.Bridge;
import dev.stemcall.groovy.compile.BytesLoader;
import dev.stemcall.groovy.compile.Compiled;
import dev.stemcall.groovy.execution.Checkpoint;
import dev.stemcall.groovy.execution.ErrorFormatter;
import dev.stemcall.groovy.execution.ScriptDate;
import dev.stemcall.groovy.execution.StopSwitch;
import dev.stemcall.host.backend.ScriptContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The classes of one instance. No other instance shares them, so no static field is shared either. */
final class InstanceLoader extends BytesLoader implements Bridge.Owner, StopSwitch.Owner, ScriptDate.Owner {
    private static final byte[] CHECKPOINT = checkpointBytes();

    private final StopSwitch stopSwitch = new StopSwitch();
    private final Bridge bridge;
    private final ScriptContext context;

    InstanceLoader(Compiled compiled, Contract contract, ScriptContext context) {
        super(ErrorFormatter.LOADER_NAME, withCheckpoint(compiled.classes()), compiled.libraries());
        this.context = context;
        this.bridge = new Bridge(contract, context, this, new ErrorFormatter(compiled.paths()), stopSwitch);
    }

    private static Map<String, byte[]> withCheckpoint(Map<String, byte[]> classes) {
        Map<String, byte[]> all = new HashMap<>(classes);
        all.put(Checkpoint.class.getName(), CHECKPOINT);
        return all;
    }

    private static byte[] checkpointBytes() {
        try (InputStream in = Checkpoint.class.getResourceAsStream("Checkpoint.class")) {
            return Objects.requireNonNull(in).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Bridge bridge() {
        return bridge;
    }

    @Override
    public long dateOffsetMillis() {
        return context.dateOffsetMillis();
    }

    @Override
    public StopSwitch stopSwitch() {
        return stopSwitch;
    }
}
