package dev.stemcall.host.loading;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.host.api.Side;
import dev.stemcall.host.api.TestGame;
import dev.stemcall.host.api.model.ValueType;
import dev.stemcall.host.backend.Backend;
import dev.stemcall.host.backend.Export;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.backend.Namespace;
import dev.stemcall.host.backend.Parameter;
import dev.stemcall.host.backend.Section;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.host.execution.Binding;
import dev.stemcall.host.execution.ScriptScope;
import dev.stemcall.wire.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Matches what scripts export with what tags declare, by file stem and namespace. Used once, on the loading thread. */
final class Binder {
    private record Loaded(Namespace namespace, Backend backend, ScriptScope scope) {}

    private final Side side;
    private final Problems problems;
    private final List<ExpectedHandler> expected;
    private final Map<String, List<ExpectedHandler>> expectedByName;
    private final List<Loaded> loaded = new ArrayList<>();
    private final Map<String, Backend> backendByFile = new HashMap<>();
    private final Map<String, SourceFile> sources = new HashMap<>();
    private final Set<ExpectedHandler> met = new HashSet<>();
    private final Bindings bindings = new Bindings();

    /** Files that already have a problem: a handler without its tag there may only be an echo of it. */
    private final Set<String> troubled = new HashSet<>();

    /** Backends with a fault in their code, which may have kept any of their namespaces from loading. */
    private final Set<Backend> broken = new HashSet<>();

    Binder(Contract contract, Side side, Problems problems) {
        this.side = side;
        this.problems = problems;
        this.expected = ExpectedHandler.allOf(contract);
        this.expectedByName = expected.stream()
                .collect(Collectors.groupingBy(each -> each.signature().name()));
    }

    void add(CompiledScripts.Part part, ScriptScope scope, List<Namespace> namespaces) {
        namespaces.forEach(namespace -> loaded.add(new Loaded(namespace, part.backend(), scope)));
        part.files().forEach(file -> backendByFile.put(file.path(), part.backend()));
        part.files().forEach(file -> sources.put(file.path(), file));
        if (problems.all().stream().anyMatch(problem -> isCode(problem.origin(), part.files()))) {
            broken.add(part.backend());
        }
    }

    private static boolean isCode(Origin place, List<SourceFile> files) {
        return files.stream()
                .filter(file -> file.path().equals(place.file()))
                .anyMatch(file -> file.text()
                        .lines()
                        .skip(Math.max(0, place.line() - 1))
                        .limit(1)
                        .noneMatch(line -> line.stripLeading().startsWith("///@")));
    }

    Bindings bind() {
        Set<Origin> tags = expected.stream().map(ExpectedHandler::tag).collect(Collectors.toSet());
        problems.all().stream()
                .filter(problem -> !tags.contains(problem.origin()))
                .forEach(problem -> troubled.add(problem.origin().file()));
        loaded.sort(Comparator.comparing(each -> each.namespace().origin()));
        Map<String, Namespace> byStem = new HashMap<>();
        for (Loaded each : loaded) {
            Namespace namespace = each.namespace();
            boolean tests = !namespace.exports().isEmpty()
                    && namespace.exports().stream().allMatch(export -> export.section() == Section.TESTS);
            if (!tests) {
                checkName(namespace, byStem);
            }
            namespace.exports().forEach(export -> bind(each, export));
        }
        expected.stream()
                .filter(each -> each.required() && !met.contains(each))
                .forEach(each -> reportMissing(each, byStem.get(each.tag().stem())));
        return bindings;
    }

    private void checkName(Namespace namespace, Map<String, Namespace> byStem) {
        String stem = namespace.origin().stem();
        Namespace earlier = byStem.putIfAbsent(stem, namespace);
        if (!namespace.name().equals(stem)) {
            problems.add(
                    namespace.origin(),
                    "the namespace " + namespace.name() + " differs from the file's stem, " + stem
                            + "; rename one to match the other");
        } else if (earlier != null) {
            problems.add(
                    namespace.origin(),
                    "the namespace " + stem + " is also at " + earlier.origin() + "; rename one of the files");
        }
    }

    private void bind(Loaded owner, Export export) {
        Section section = export.section();
        Signature signature = switch (section) {
            case ON, ON_CLIENT -> hook(export);
            case ADMIN ->
                new Signature(
                        section,
                        export.name(),
                        IntStream.rangeClosed(1, export.parameterCount())
                                .<Parameter>mapToObj(i -> new Parameter.Value(Scalar.STRING, "argument" + i))
                                .toList(),
                        Scalar.ANY);
            case TESTS ->
                new Signature(
                        section, export.name(), List.of(new Parameter.Api(ValueType.of(TestGame.class), "game")), null);
            default -> declared(owner, export);
        };
        if (signature == null) {
            return;
        }
        boolean hook = section == Section.ON || section == Section.ON_CLIENT;
        boolean mayOmit = hook || section == Section.TIMERS || section == Section.HTTP || section == Section.TESTS;
        int wanted = signature.parameters().size();
        int count = export.parameterCount() == Export.ALL_PARAMETERS ? wanted : export.parameterCount();
        boolean many = section == Section.TESTS || (hook && !signature.equals(Hook.LOGIN.signature()));
        Binding twin = many ? null : bindings.find(section, export.name());
        if (twin != null) {
            problems.add(
                    export.origin(),
                    export.name() + " already has a handler at " + twin.origin() + "; keep one of them");
        } else if (count > wanted || (count < wanted && !mayOmit)) {
            problems.add(
                    export.origin(),
                    export.name() + " has " + count + (count == 1 ? " parameter" : " parameters") + ", but is given "
                            + wanted + "; write " + owner.backend().spell(signature));
        } else {
            Signature taken = signature.first(count);
            bindings.add(new Binding(export.bind(taken, problems), owner.scope(), taken, export.origin()));
        }
    }

    private @Nullable Signature hook(Export export) {
        List<Signature> hooks = Arrays.stream(Hook.values())
                .map(Hook::signature)
                .filter(hook -> hook.section() == export.section())
                .toList();
        Optional<Signature> found =
                hooks.stream().filter(hook -> hook.name().equals(export.name())).findFirst();
        if (found.isEmpty()) {
            String names = hooks.stream().map(Signature::name).collect(Collectors.joining(", "));
            problems.add(
                    export.origin(), export.name() + " is not a hook of " + export.section() + "; use one of " + names);
        }
        return found.orElse(null);
    }

    private @Nullable Signature declared(Loaded owner, Export export) {
        List<ExpectedHandler> named = expectedByName.getOrDefault(export.name(), List.of());
        Optional<ExpectedHandler> match = named.stream()
                .filter(each -> each.section() == export.section())
                .findFirst();
        if (match.isPresent()) {
            met.add(match.get());
            Origin tag = match.get().tag();
            if (tag.stem().equals(export.origin().stem())) {
                return match.get().signature();
            }
            problems.add(
                    export.origin(),
                    export.name() + " is declared at " + tag + ", so it binds in the namespace " + tag.stem()
                            + "; move the handler there, or the tag here");
        } else if (!named.isEmpty()) {
            ExpectedHandler other = named.stream()
                    .filter(each -> !met.contains(each))
                    .findFirst()
                    .orElse(named.getFirst());
            problems.add(
                    export.origin(),
                    export.name() + " is a " + export.section() + " handler, but the tag at " + other.tag()
                            + " needs a " + other.section() + " one; write "
                            + owner.backend().spell(other.signature()) + ", or change the tag");
        } else {
            reportUndeclared(export);
        }
        return null;
    }

    private void reportUndeclared(Export export) {
        Optional<ExpectedHandler> meant = TagSuggestions.inOtherCase(export, expected);
        Optional<Problem> mistyped = Optional.ofNullable(
                        sources.get(export.origin().file()))
                .flatMap(file -> TagSuggestions.mistypedTag(export, file));
        if (meant.isPresent()) {
            // That is one fault, so the tag counts as met.
            met.add(meant.get());
            problems.add(
                    export.origin(),
                    "the handler " + export.name() + " differs in case from its tag at "
                            + meant.get().tag() + "; name it "
                            + meant.get().signature().name());
        } else if (mistyped.isPresent()) {
            problems.add(mistyped.get().origin(), mistyped.get().message());
        } else if (!troubled.contains(export.origin().file())) {
            problems.add(
                    export.origin(),
                    "the " + export.section() + " handler " + export.name() + " has no declaration; add ///@ "
                            + TagSuggestions.tagFor(export) + ", or remove the handler");
        }
    }

    private void reportMissing(ExpectedHandler missing, @Nullable Namespace namespace) {
        Backend backend = backendByFile.get(
                namespace == null ? missing.tag().file() : namespace.origin().file());
        boolean failedToLoad = namespace == null && broken.contains(backend);
        boolean needed = missing.section() != Section.CLIENT
                || (side == Side.CLIENT
                        && namespace != null
                        && namespace.exports().stream().anyMatch(export -> export.section() == Section.CLIENT));
        if (backend != null && needed && !failedToLoad) {
            problems.add(
                    missing.tag(),
                    missing.signature().name() + " has no " + missing.section() + " handler in the namespace "
                            + missing.tag().stem() + "; add " + backend.spell(missing.signature()));
        }
    }
}
