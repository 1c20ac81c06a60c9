package dev.stemcall.client.csharp;

import dev.stemcall.contract.generate.Generator;
import dev.stemcall.contract.generate.Identifiers;
import dev.stemcall.contract.generate.Templates;
import dev.stemcall.contract.model.Contract;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes a Unity package: the runtime as it is, and the contract's types and calls in {@code Runtime/Generated}. */
public final class CSharpGenerator implements Generator {
    private static final String RUNTIME = """
            Stemcall.asmdef Audience.cs Client.cs ClientOptions.cs Errors.cs ITransport.cs Vectors.cs WorldObjects.cs
            Internal/Transports/Endpoint.cs Internal/Transports/PooledTransport.cs Internal/Transports/TcpTransport.cs
            Internal/Transports/TlsTransport.cs Internal/Transports/WebSocketTransport.cs
            Internal/Transports/KeepAliveTransport.cs Internal/AckCounter.cs Internal/ByteQueue.cs Internal/Callbacks.cs
            Internal/Connection.cs Internal/Frames.cs Internal/GuestTokens.cs Internal/HStrings.cs Internal/Incoming.cs
            Internal/JsonParser.cs Internal/JsonPrinter.cs Internal/Link.cs Internal/Outgoing.cs Internal/Reader.cs
            Internal/ReconnectPolicy.cs Internal/Route.cs Internal/SendQueue.cs Internal/Session.cs Internal/Writer.cs
            Internal/Sync/KindInfo.cs Internal/Sync/KindTable.cs Internal/Sync/Patcher.cs Internal/Sync/Replica.cs
            Internal/Sync/Slot.cs Internal/Sync/StateDecoder.cs Internal/Sync/ValueCopier.cs Internal/Sync/World.cs
            Internal/Realtime/Blend.cs Internal/Realtime/Controls.cs Internal/Realtime/HostClock.cs
            Internal/Realtime/Lanes.cs Internal/Realtime/Prediction.cs Internal/Realtime/Timeline.cs
            Internal/Realtime/Track.cs
            """;

    @Override
    public String language() {
        return "csharp";
    }

    @Override
    public Map<String, String> files(Contract contract) {
        Map<String, String> files = new TreeMap<>();
        files.put("package.json", Templates.text(CSharpGenerator.class, "package.json"));
        for (String file : Identifiers.words(RUNTIME)) {
            files.put("Runtime/" + file, Templates.text(CSharpGenerator.class, "Runtime/" + file));
        }
        CSharpModel model = new CSharpModel(contract);
        for (String name : List.of("Contract", "Handlers", "Objects", "Types", "Wire")) {
            files.put(
                    "Runtime/Generated/" + name + ".cs",
                    Templates.render(CSharpGenerator.class, name + ".mustache", model));
        }
        return files;
    }
}
