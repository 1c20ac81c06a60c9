package dev.stemcall.graaljs.modules;

import dev.stemcall.contract.model.SourceFile;
import java.util.Locale;

/** Turns TypeScript into JavaScript with the same lines. */
public interface TypeStripper {
    /** Throws a {@code ScriptError} with the line of what can't be run. */
    String strip(SourceFile file);

    static boolean isTypeScript(String path) {
        String name = path.toLowerCase(Locale.ROOT);
        return name.endsWith(".ts") || name.endsWith(".mts");
    }
}
