package dev.stemcall.groovy.compile;

import dev.stemcall.contract.model.Problems;
import java.util.List;
import org.codehaus.groovy.ast.ASTNode;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.MethodNode;
import org.codehaus.groovy.control.SourceUnit;

/** Finds calls to handlers. One looks like a send, but would run here, past every check of the declaration. */
final class DirectCalls extends CallFinder {
    DirectCalls(SourceUnit source, ClassNode owner, Problems problems) {
        super(source, owner, problems);
    }

    @Override
    void found(ASTNode place, ClassNode receiver, String method, int argumentCount) {
        if (!receiver.redirect().isPrimaryClassNode() || place.getLineNumber() < 1) {
            return;
        }
        List<MethodNode> candidates = receiver.getMethods(method).stream()
                .filter(candidate -> argumentCount == ANY_COUNT || candidate.getParameters().length == argumentCount)
                .toList();
        if (!candidates.isEmpty()
                && candidates.stream()
                        .noneMatch(
                                candidate -> HandlerReader.sections(candidate).isEmpty())) {
            report(
                    place,
                    method
                            + " is a handler, so only the host may call it; send the call, or move the shared code to another method");
        }
    }
}
