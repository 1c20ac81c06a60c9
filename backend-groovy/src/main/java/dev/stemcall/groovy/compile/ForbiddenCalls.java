package dev.stemcall.groovy.compile;

import dev.stemcall.contract.model.Problems;
import java.util.Set;
import org.codehaus.groovy.ast.ASTNode;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.control.SourceUnit;

/** Finds the calls that would end the process or hold up the node. It guards against a slip; Groovy has no sandbox. */
final class ForbiddenCalls extends CallFinder {
    private static final Set<String> EXITS =
            Set.of("java.lang.System.exit", "java.lang.Runtime.exit", "java.lang.Runtime.halt");

    ForbiddenCalls(SourceUnit source, ClassNode owner, Problems problems) {
        super(source, owner, problems);
    }

    @Override
    void found(ASTNode place, ClassNode receiver, String method, int argumentCount) {
        if (EXITS.contains(receiver.getName() + "." + method)) {
            report(
                    place,
                    receiver.getNameWithoutPackage() + "." + method
                            + " would stop the server for every player; throw an exception instead");
        } else if (method.equals("sleep")
                && receiver.redirect().isPrimaryClassNode()
                && receiver.getMethods(method).isEmpty()
                && argumentCount == 1) {
            report(place, "sleep would block every player, and can't be stopped; write Host.await(Host.sleep(ms))");
        }
    }
}
