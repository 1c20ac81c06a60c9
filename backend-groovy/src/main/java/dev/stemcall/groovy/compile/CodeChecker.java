package dev.stemcall.groovy.compile;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problems;
import org.codehaus.groovy.ast.ASTNode;
import org.codehaus.groovy.ast.ClassCodeVisitorSupport;
import org.codehaus.groovy.control.SourceUnit;

/** Base class of the visitors that report errors in one file. */
abstract class CodeChecker extends ClassCodeVisitorSupport {
    private final SourceUnit source;
    private final Problems problems;

    CodeChecker(SourceUnit source, Problems problems) {
        this.source = source;
        this.problems = problems;
    }

    @Override
    protected SourceUnit getSourceUnit() {
        return source;
    }

    void report(ASTNode node, String message) {
        problems.add(new Origin(source.getName(), Math.max(0, node.getLineNumber())), message);
    }
}
