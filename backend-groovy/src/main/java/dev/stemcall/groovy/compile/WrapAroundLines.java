package dev.stemcall.groovy.compile;

import java.util.BitSet;
import org.codehaus.groovy.ast.AnnotatedNode;
import org.codehaus.groovy.ast.ClassCodeVisitorSupport;
import org.codehaus.groovy.ast.MethodNode;
import org.codehaus.groovy.ast.ModuleNode;
import org.codehaus.groovy.ast.expr.DeclarationExpression;
import org.codehaus.groovy.control.SourceUnit;

/**
 * Finds the code of a file that wraps around on purpose: what is marked {@code @WrapAround}, and {@code hashCode()}. It
 * goes by lines, which closures and traits keep when the compiler moves them to classes of their own.
 */
final class WrapAroundLines extends ClassCodeVisitorSupport {
    private final SourceUnit source;
    private final BitSet lines = new BitSet();

    private WrapAroundLines(SourceUnit source) {
        this.source = source;
    }

    static BitSet of(SourceUnit source, ModuleNode module) {
        WrapAroundLines finder = new WrapAroundLines(source);
        module.getClasses().forEach(finder::visitClass);
        return finder.lines;
    }

    @Override
    protected SourceUnit getSourceUnit() {
        return source;
    }

    @Override
    public void visitAnnotations(AnnotatedNode node) {
        boolean wraps = (node instanceof MethodNode method && method.getName().equals("hashCode"))
                || node.getAnnotations().stream()
                        .anyMatch(annotation ->
                                annotation.getClassNode().getName().equals("WrapAround"));
        if (wraps && node.getLineNumber() > 0) {
            lines.set(node.getLineNumber(), node.getLastLineNumber() + 1);
        }
    }

    @Override
    public void visitDeclarationExpression(DeclarationExpression expression) {
        visitAnnotations(expression);
        super.visitDeclarationExpression(expression);
    }
}
