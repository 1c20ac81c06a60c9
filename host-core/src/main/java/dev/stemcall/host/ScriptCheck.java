package dev.stemcall.host;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.LoadFailed;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.Target;
import dev.stemcall.contract.tags.HiddenBuiltIns;
import dev.stemcall.host.api.BaseArea;
import dev.stemcall.host.api.BaseEntity;
import dev.stemcall.host.api.BaseHost;
import dev.stemcall.host.api.BasePlayer;
import dev.stemcall.host.api.Side;
import dev.stemcall.host.backend.Backend;
import dev.stemcall.host.backend.ProjectFolders;
import dev.stemcall.host.execution.RunMode;
import dev.stemcall.host.execution.ScriptVersion;
import dev.stemcall.host.loading.CompiledScripts;
import dev.stemcall.host.loading.LoadThreads;
import dev.stemcall.host.login.Authenticator;
import dev.stemcall.host.net.EventLoops;
import dev.stemcall.host.node.Node;
import dev.stemcall.host.node.Services;
import dev.stemcall.host.settings.Settings;
import dev.stemcall.wire.ArrayType;
import dev.stemcall.wire.DictionaryType;
import dev.stemcall.wire.NullableType;
import dev.stemcall.wire.RecordType;
import dev.stemcall.wire.Type;
import io.netty.channel.EventLoop;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of loading and binding both sides of a scripts folder, without listening and without running a hook.
 *
 * @param warnings what loads, but deserves a look
 */
public record ScriptCheck(Contract contract, List<Problem> warnings) {
    /** Throws {@code LoadFailed} with the problems of both sides. */
    public static ScriptCheck run(Path folder, Settings settings, Backend... added) {
        CompiledScripts compiled =
                CompiledScripts.of(ProjectFolders.of(folder, settings.directory()), false, List.of(added));
        Problems problems = new Problems();
        EventLoop loop = EventLoops.single("check");
        try (Services services = Services.of(settings, RunMode.PRODUCTION, Authenticator.guests())) {
            Node node = new Node(loop, services, _ -> {});
            collect(() -> node.load(compiled).version(), problems);
            collect(
                    () -> {
                        ScriptVersion version = new ScriptVersion(node.thread(), _ -> {});
                        compiled.load(version, new UnconnectedClient(settings.game()));
                        return version;
                    },
                    problems);
        } finally {
            var _ = loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
        }
        problems.throwIfAny();
        return new ScriptCheck(compiled.contract(), warnings(compiled.contract()));
    }

    private static List<Problem> warnings(Contract contract) {
        Stream<Problem> unbounded = contract.calls().stream()
                .filter(ScriptCheck::isUnbounded)
                .map(call -> new Problem(
                        call.origin(),
                        "a client can make " + call.name() + " as large as limits.max_payload_bytes; add MaxBytes"));
        return Stream.concat(unbounded, HiddenBuiltIns.in(contract).stream()).toList();
    }

    private static void collect(Supplier<ScriptVersion> load, Problems problems) {
        try {
            LoadThreads.call("loader", load).close();
        } catch (LoadFailed failed) {
            failed.problems().forEach(problem -> problems.add(problem.origin(), problem.message()));
        }
    }

    private static boolean isUnbounded(Call call) {
        boolean counted = call.options().maxCollectionSize() > 0;
        return (call.target() == Target.SERVER || call.relayable())
                && call.options().maxBytes() == 0
                && !call.parameters().stream().allMatch(field -> isBounded(field.type(), counted, new HashSet<>()));
    }

    private static boolean isBounded(Type type, boolean counted, Set<RecordType> inside) {
        return switch (type) {
            case NullableType nullable -> isBounded(nullable.inner(), counted, inside);
            case ArrayType array -> counted && isBounded(array.element(), true, inside);
            case DictionaryType pairs ->
                counted && isBounded(pairs.key(), true, inside) && isBounded(pairs.value(), true, inside);
            case RecordType record -> {
                Set<RecordType> deeper = new HashSet<>(inside);
                yield deeper.add(record)
                        && record.fields().stream().allMatch(field -> isBounded(field.type(), counted, deeper));
            }
            default -> type.fixedSize();
        };
    }

    /** What the client side's top-level code sees before there is a connection. */
    private record UnconnectedClient(Map<String, @Nullable Object> settings) implements BaseHost {
        @Override
        public Side side() {
            return Side.CLIENT;
        }

        @Override
        public List<BasePlayer> players() {
            return List.of();
        }

        @Override
        public List<BaseArea> areas() {
            return List.of();
        }

        @Override
        public @Nullable BasePlayer player(long id) {
            return null;
        }

        @Override
        public @Nullable BaseEntity entity(long id) {
            return null;
        }

        @Override
        public @Nullable BaseArea findArea(String kind, String name) {
            return null;
        }

        @Override
        public CompletableFuture<@Nullable Void> sleep(long millis) {
            throw new IllegalStateException("Host.sleep works only in a handler, a hook or a timer");
        }
    }
}
