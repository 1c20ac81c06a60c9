package dev.stemcall.groovy.compile;

import dev.stemcall.contract.model.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.PropertyExpression;
import org.codehaus.groovy.control.SourceUnit;
import org.codehaus.groovy.transform.stc.StaticTypesMarker;

/**
 * Finds static code that means a declared property, such as an area's {@code Name}, but would read a built-in one. It
 * walks the code before the type checker turns properties into calls, and judges what it saw afterwards.
 */
final class RenamedProperties extends CodeChecker {
    private final Map<String, String> renamed;
    private final List<PropertyExpression> seen = new ArrayList<>();

    RenamedProperties(SourceUnit source, Map<String, String> renamed, Problems problems) {
        super(source, problems);
        this.renamed = renamed;
    }

    @Override
    public void visitPropertyExpression(PropertyExpression expression) {
        seen.add(expression);
        super.visitPropertyExpression(expression);
    }

    void judge() {
        for (PropertyExpression expression : seen) {
            // Only the type checker leaves types on the tree, so dynamic code passes.
            if (expression.getNodeMetaData(StaticTypesMarker.INFERRED_TYPE) != null) {
                String property =
                        typeOf(expression.getObjectExpression()).getName() + "." + expression.getPropertyAsString();
                if (renamed.containsKey(property)) {
                    report(
                            expression,
                            "static code can't distinguish " + property + " from another member; write "
                                    + renamed.get(property));
                }
            }
        }
    }

    private static ClassNode typeOf(Expression receiver) {
        ClassNode inferred = receiver.getNodeMetaData(StaticTypesMarker.INFERRED_TYPE);
        return inferred == null ? receiver.getType() : inferred;
    }
}
