package dev.stemcall.host.backend;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A script language, found by {@link java.util.ServiceLoader}. One object serves a whole process, from any thread. */
public interface Backend {
    /** Such as "JavaScript". */
    String name();

    /** Whether a file of this name is a script in this language. */
    boolean reads(String fileName);

    /** Files that the backend supplies, which load as if they were in the scripts folder. */
    default List<SourceFile> ownFiles() {
        return List.of();
    }

    /** Does the slow start-up that needs no scripts. It may be called beside {@link #compile}, or never. */
    default void warmUp() {}

    /**
     * Does all the work that nodes can share, and runs no script.
     *
     * @param contract as much as could be read, if some tags were bad
     * @return null if the problems that it added leave nothing to load
     */
    @Nullable
    Program compile(Sources sources, Contract contract, Problems problems);

    /** A script as an ES module that a browser can import, or null if it can't be one. Throws {@link ScriptError}. */
    default @Nullable String browserModule(SourceFile file, CompileCache cache) {
        return null;
    }

    /** A handler with this signature as a user would write it, on one line, for messages and the catalog. */
    String spell(Signature signature);

    /** Declarations that let an editor check scripts, by path below {@code .stemcall/types}. */
    Map<String, String> editorFiles(Contract contract);
}
