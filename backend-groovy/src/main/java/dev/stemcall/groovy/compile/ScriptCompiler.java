package dev.stemcall.groovy.compile;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.groovy.types.TypeSources;
import dev.stemcall.host.backend.CompileCache;
import dev.stemcall.host.backend.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles folders of scripts, one at a time. It keeps the latest contract's types, which a reload seldom changes. */
public final class ScriptCompiler {
    private static final Pattern DECLARATION =
            Pattern.compile("\\b(?:class|interface|enum|trait|record)\\s+(\\p{Lu}\\w*)");

    private @Nullable CompiledTypes types;
    private ProjectJars jars = ProjectJars.NONE;

    /** The files that compile, so that loading can find their faults too; null if none does. */
    public synchronized @Nullable Compiled compile(Sources sources, Contract contract, Problems problems) {
        TypeSources generated = new TypeSources(contract, false);
        Map<String, String> typeSources = generated.files();
        if (sources.tests().isEmpty()) {
            typeSources.remove(TypeSources.TEST_FILE);
        }
        jars = jars.refresh(sources.project(), problems);
        Set<String> tests = paths(sources.tests());
        List<SourceFile> all = Stream.concat(sources.files().stream(), sources.tests().stream())
                .toList();

        List<String> inputs = new ArrayList<>(jars.stamps());
        inputs.addAll(new TreeMap<>(typeSources).values());
        all.forEach(file -> inputs.addAll(List.of(file.path(), file.text())));
        CompileCache.Entry entry =
                sources.project().cache().entry(tests.isEmpty() ? "groovy" : "groovy with tests", inputs);
        Optional<byte[]> cached = entry.read();
        if (cached.isPresent()) {
            return CompiledFormat.read(cached.get(), paths(all), jars.loader());
        }

        Problems found = new Problems();
        Compiled compiled = compile(all, tests, types(typeSources), generated.renamedProperties(), found);
        found.all().forEach(problem -> problems.add(problem.origin(), problem.message()));
        if (compiled != null && found.isEmpty()) {
            entry.write(CompiledFormat.write(compiled));
        }
        return compiled;
    }

    private @Nullable Compiled compile(
            List<SourceFile> all,
            Set<String> tests,
            CompiledTypes current,
            Map<String, String> renamed,
            Problems problems) {

        // Groovy gives up at the end of the first phase that fails, so the files that passed it are tried again alone.
        List<SourceFile> files = new ArrayList<>(all);
        while (true) {
            CompilerRun attempt = new CompilerRun(current, renamed, tests, problems);
            attempt.run(files);
            List<Problem> faults = attempt.fatal.all();
            if (faults.isEmpty()) {
                attempt.classes.putAll(current.classes);
                return new Compiled(attempt.classes, attempt.declared, paths(all), jars.loader());
            }
            faults.forEach(fault -> problems.add(fault.origin(), fault.message()));
            Set<String> failed =
                    faults.stream().map(fault -> fault.origin().file()).collect(Collectors.toSet());
            if (!setAside(files, file -> failed.contains(file.path()), current) || files.isEmpty()) {
                return null;
            }
        }
    }

    private CompiledTypes types(Map<String, String> sources) {
        if (types == null || !types.sources.equals(sources) || !jars.loader().equals(types.loader.getParent())) {
            if (types != null) {
                types.release();
            }
            types = new CompiledTypes(sources, jars.loader());
        }
        return types;
    }

    /** Removes the files that match, and those that name their classes, whose errors would only be echoes. */
    private static boolean setAside(List<SourceFile> files, Predicate<SourceFile> which, CompiledTypes types) {
        List<SourceFile> removed = files.stream().filter(which).toList();
        files.removeAll(removed);
        String names = removed.stream()
                .flatMap(file -> DECLARATION.matcher(file.text()).results())
                .map(match -> match.group(1))
                .filter(name -> !types.classes.containsKey(name))
                .collect(Collectors.joining("|"));
        if (!names.isEmpty()) {
            Pattern use = Pattern.compile("\\b(?:" + names + ")\\b");
            setAside(files, file -> use.matcher(file.text()).find(), types);
        }
        return !removed.isEmpty();
    }

    private static Set<String> paths(List<SourceFile> files) {
        return files.stream().map(SourceFile::path).collect(Collectors.toUnmodifiableSet());
    }
}
