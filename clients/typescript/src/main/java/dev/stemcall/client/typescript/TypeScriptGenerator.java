package dev.stemcall.client.typescript;

import dev.stemcall.contract.generate.Generator;
import dev.stemcall.contract.generate.Identifiers;
import dev.stemcall.contract.generate.Templates;
import dev.stemcall.contract.json.ContractJson;
import dev.stemcall.contract.model.Contract;
import java.util.Map;
import java.util.TreeMap;

/** {@code stemcall generate ts}, and what the host serves at {@code /stemcall.js}. */
public final class TypeScriptGenerator implements Generator {
    /** The module that applications import. */
    public static final String ENTRY = "stemcall.js";

    private static final String RUNTIME_FILES = """
            any-json.js api.d.ts bytes.js callbacks.js channel.js client.js codecs.js collections.js contract.js
            correction.js errors.js frames.js gate.js guest-cookie.js guest-token.js handshake.js host-clock.js
            incoming.js kinds.js lanes.js ledger.js link.js login.js motion.js objects.js outgoing.js patches.js
            prediction.js replica.js scalars.js seats.js session.js slot.js text.js timeline.js track.js
            transports.js world-decoder.js world.js""";

    @Override
    public String language() {
        return "ts";
    }

    @Override
    public Map<String, String> files(Contract contract) {
        Map<String, String> files = runtime();
        files.put(ENTRY, entry(contract));
        files.put("stemcall.d.ts", render("stemcall.d.ts.mustache", new Declarations(contract).model()));
        return files;
    }

    /** The text of {@link #ENTRY} for a client's view of a contract. */
    public static String entry(Contract contract) {
        return render(
                "stemcall.js.mustache",
                Map.of("version", ContractJson.VERSION, "sections", ContractLiteral.sections(contract)));
    }

    /** The files that are the same for every contract, by their paths beside {@link #ENTRY}. */
    public static Map<String, String> runtime() {
        Map<String, String> files = new TreeMap<>();
        Identifiers.words(RUNTIME_FILES).stream()
                .map(name -> "stemcall-runtime/" + name)
                .forEach(path -> files.put(path, Templates.text(TypeScriptGenerator.class, path)));
        return files;
    }

    private static String render(String template, Object model) {
        return Templates.render(TypeScriptGenerator.class, template, model);
    }
}
