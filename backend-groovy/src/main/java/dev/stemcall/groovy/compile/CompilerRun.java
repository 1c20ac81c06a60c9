package dev.stemcall.groovy.compile;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.groovy.compile.Compiled.ScriptClass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.codehaus.groovy.GroovyBugError;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.ModuleNode;
import org.codehaus.groovy.control.CompilationFailedException;
import org.codehaus.groovy.control.CompilationUnit;
import org.codehaus.groovy.control.CompilerConfiguration;
import org.codehaus.groovy.control.ParserPlugin;
import org.codehaus.groovy.control.ParserPluginFactory;
import org.codehaus.groovy.control.Phases;
import org.codehaus.groovy.control.SourceUnit;
import org.codehaus.groovy.control.messages.ExceptionMessage;
import org.codehaus.groovy.control.messages.Message;
import org.codehaus.groovy.control.messages.SimpleMessage;
import org.codehaus.groovy.control.messages.SyntaxErrorMessage;
import org.codehaus.groovy.syntax.ParserException;
import org.codehaus.groovy.syntax.Reduction;
import org.codehaus.groovy.syntax.SyntaxException;
import org.codehaus.groovy.tools.GroovyClass;

/** One run of Groovy's compiler over some files. It belongs to the thread that compiles. */
final class CompilerRun {
    /** The faults that keep their file from being loaded. */
    final Problems fatal = new Problems();

    final Map<String, byte[]> classes = new HashMap<>();
    final List<ScriptClass> declared = new ArrayList<>();

    private final CompiledTypes types;
    private final Map<String, String> renamed;
    private final Set<String> tests;
    private final Problems problems;
    private final Set<SourceUnit> sources = new HashSet<>();
    private final Map<String, BytecodeRewriter> rewriters = new HashMap<>();

    /** The faults that leave a file loadable go straight to {@code problems}. */
    CompilerRun(CompiledTypes types, Map<String, String> renamed, Set<String> tests, Problems problems) {
        this.types = types;
        this.renamed = renamed;
        this.tests = tests;
        this.problems = problems;
    }

    void run(List<SourceFile> files) {
        CompilerConfiguration configuration = CompilerSettings.configuration();
        configuration.setPluginFactory(new ParserPluginFactory() {
            @Override
            public ParserPlugin createParserPlugin() {
                return new Parser();
            }
        });
        CompilationUnit unit = CompilerSettings.create(configuration, types.loader);
        unit.setClassNodeResolver(types.lastResort());
        files.forEach(file -> sources.add(unit.addSource(file.path(), file.text())));
        Map<String, String> paths = new HashMap<>();
        unit.setClassgenCallback((_, type) ->
                paths.put(type.getName(), type.getModule().getContext().getName()));
        try {
            compile(unit, files);
            if (fatal.isEmpty()) {
                for (GroovyClass compiled : unit.getClasses()) {
                    BytecodeRewriter rewriter = Objects.requireNonNull(rewriters.get(paths.get(compiled.getName())));
                    classes.put(compiled.getName(), rewriter.rewrite(compiled.getBytes()));
                }
            }
        } catch (CompilationFailedException e) {
            unit.getErrorCollector().getErrors().forEach(this::report);
        } catch (RuntimeException | GroovyBugError | LinkageError | StackOverflowError e) {
            fatal.add(Origin.NONE, "Groovy's compiler failed: " + e);
        }
    }

    /** Goes phase by phase, because each check needs the tree in a certain state. */
    private void compile(CompilationUnit unit, List<SourceFile> files) {
        unit.compile(Phases.CONVERSION);
        if (!fatal.isEmpty()) {
            return;
        }
        unit.compile(Phases.SEMANTIC_ANALYSIS);
        eachClass(unit, (source, type) -> {
            new ForbiddenCalls(source, type, fatal).walk();
            new DirectCalls(source, type, problems).walk();
            new DateCalls(source, type).visitClass(type);
        });
        unit.compile(Phases.CANONICALIZATION);
        eachClass(unit, (source, type) -> {
            IntegerResultChecks.check(type);
            new SynchronizedGuard(source).visitClass(type);
            ScriptClass described = HandlerReader.describe(type);
            if (!type.isAbstract() && !tests.contains(source.getName())) {
                UnmarkedHooks.check(type, described, files, problems);
            }
            if (type.getOuterClass() == null || !described.handlers().isEmpty()) {
                declared.add(described);
            }
        });
        declared.sort(Comparator.comparing(
                        (ScriptClass type) -> tests.contains(type.origin().file()))
                .thenComparing(ScriptClass::origin));
        List<RenamedProperties> properties = new ArrayList<>();
        eachClass(unit, (source, type) -> {
            properties.add(new RenamedProperties(source, renamed, problems));
            properties.getLast().visitClass(type);
        });
        unit.compile(Phases.INSTRUCTION_SELECTION);
        properties.forEach(RenamedProperties::judge);
        unit.compile(Phases.CLASS_GENERATION);
    }

    private static void eachClass(CompilationUnit unit, BiConsumer<SourceUnit, ClassNode> action) {
        for (ModuleNode module : unit.getAST().getModules()) {
            module.getClasses().forEach(type -> action.accept(module.getContext(), type));
        }
    }

    private void report(Message message) {
        switch (message) {
            case SyntaxErrorMessage syntax -> {
                SyntaxException error = syntax.getCause();
                Origin origin =
                        new Origin(Objects.toString(error.getSourceLocator(), ""), Math.max(0, error.getLine()));
                fatal.add(origin, tidy(error.getOriginalMessage()));
            }
            case ExceptionMessage exception ->
                fatal.add(Origin.NONE, "Groovy's compiler failed: " + exception.getCause());
            case SimpleMessage simple -> fatal.add(Origin.NONE, tidy(simple.getMessage()));
            default -> fatal.add(Origin.NONE, "Groovy's compiler failed: " + message);
        }
    }

    /** One line, without the position that the problem has anyway. */
    private static String tidy(String message) {
        return message.replace("[Static type checking] - ", "")
                .replaceAll("\\s*@ line \\d+, column \\d+\\.?", "")
                .replaceAll("\\s+", " ")
                .strip();
    }

    /** Sees each file before anything else does. Groovy also parses text of its own here, such as a closure's type hints. */
    private final class Parser implements ParserPlugin {
        private final ParserPlugin groovy = ParserPluginFactory.antlr4().createParserPlugin();

        @Override
        public Reduction parseCST(SourceUnit source, java.io.Reader reader) {
            return groovy.parseCST(source, reader);
        }

        @Override
        public ModuleNode buildAST(SourceUnit source, ClassLoader loader, Reduction tree) throws ParserException {
            ModuleNode module = groovy.buildAST(source, loader, tree);
            if (!sources.contains(source)) {
                return module;
            }
            new FileRules(source, types.classes.keySet(), fatal).check(module);
            rewriters.put(source.getName(), new BytecodeRewriter(source.getName(), WrapAroundLines.of(source, module)));
            types.importInto(module, tests.contains(source.getName()));
            return module;
        }
    }
}
