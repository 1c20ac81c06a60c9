package dev.stemcall.client.godot;

import dev.stemcall.contract.generate.Generator;
import dev.stemcall.contract.generate.Identifiers;
import dev.stemcall.contract.generate.Templates;
import dev.stemcall.contract.model.Contract;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Writes a folder for a Godot 4 project: the runtime as it is, and a script for each declared type and kind. */
public final class GdScriptGenerator implements Generator {
    private static final String RUNTIME = """
            area client control entity error object options player result transport internal/ack_counter
            internal/browser_timer internal/call internal/caller internal/connection internal/contract internal/decimal
            internal/decoder internal/encoder internal/frame internal/guest_tokens internal/incoming
            internal/json_parser internal/json_printer internal/keep_alive internal/link internal/outgoing
            internal/reader internal/reconnect_policy internal/route internal/send_queue internal/session internal/type
            internal/web_socket internal/welcome internal/writer internal/sync/kind internal/sync/kind_table
            internal/sync/patch internal/sync/property internal/sync/quantized internal/sync/slot
            internal/sync/state_decoder internal/sync/world internal/realtime/controls internal/realtime/host_clock
            internal/realtime/prediction internal/realtime/state internal/realtime/timeline internal/realtime/track
            internal/realtime/view
            """;

    @Override
    public String language() {
        return "gdscript";
    }

    @Override
    public Map<String, String> files(Contract contract) {
        Map<String, String> files = new TreeMap<>();
        for (String name : Identifiers.words(RUNTIME)) {
            String path = "runtime/" + name + ".gd";
            files.put(path, Templates.text(GdScriptGenerator.class, path));
        }
        GdModel model = new GdModel(contract);
        Identifiers fileNames = new Identifiers("");
        BiConsumer<String, GdModel.Script> write = (template, script) -> files.put(
                "game/" + fileNames.claim(GdNames.snake(script.className())) + ".gd",
                Templates.render(GdScriptGenerator.class, template + ".mustache", script));
        write.accept("contract", model.contractScript());
        write.accept("handlers", model.handlersScript());
        model.enums.forEach(script -> write.accept("enum", script));
        model.records.forEach(script -> write.accept("record", script));
        model.kinds.forEach(script -> write.accept("kind", script));
        return files;
    }
}
