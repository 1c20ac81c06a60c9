package dev.stemcall.host.loading;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.host.backend.Export;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Suggests a tag for a handler that has none. Used on the loading thread. */
final class TagSuggestions {
    private TagSuggestions() {}

    /** A tag of the same stem whose name differs from the handler's only in case. */
    static Optional<ExpectedHandler> inOtherCase(Export export, List<ExpectedHandler> expected) {
        return expected.stream()
                .filter(each -> each.section() == export.section()
                        && each.tag().stem().equals(export.origin().stem())
                        && each.signature().name().equalsIgnoreCase(export.name()))
                .findFirst();
    }

    /** A comment that would declare the handler, if only it began as a tag does. */
    static Optional<Problem> mistypedTag(Export export, SourceFile file) {
        List<String> lines = file.text().lines().toList();
        Pattern mistyped = Pattern.compile(
                "\\s*+(?!///@)(//++\\s*+@)\\s*+(?:Timer|Http\\s++\\w++\\s++\\S++|Remote(?:Call|Request)\\s++\\w++)\\s++"
                        + Pattern.quote(export.name()) + "\\b");
        for (int i = 0; i < lines.size(); i++) {
            Matcher comment = mistyped.matcher(lines.get(i));
            if (comment.lookingAt()) {
                return Optional.of(new Problem(
                        new Origin(file.path(), i + 1),
                        "the handler " + export.name() + " has no declaration, because `" + comment.group(1)
                                + "` starts a plain comment; start a tag with ///@"));
            }
        }
        return Optional.empty();
    }

    /** The tag that the handler lacks, as far as its section tells. */
    static String tagFor(Export export) {
        return switch (export.section()) {
            case TIMERS -> "Timer " + export.name() + " 1s";
            case HTTP -> "Http POST /path " + export.name();
            case SERVER -> "RemoteCall Server " + export.name() + "(...)";
            case NODE -> "RemoteCall Node " + export.name() + "(...)";
            default -> "RemoteCall Client " + export.name() + "(...)";
        };
    }
}
