package dev.stemcall.groovy.compile;

import dev.stemcall.groovy.execution.CheckedCasts;
import org.codehaus.groovy.ast.ClassHelper;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.CodeVisitorSupport;
import org.codehaus.groovy.ast.MethodNode;
import org.codehaus.groovy.ast.expr.ClosureExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.stmt.ReturnStatement;
import org.codehaus.groovy.ast.tools.GeneralUtils;
import org.codehaus.groovy.classgen.ReturnAdder;
import org.codehaus.groovy.transform.sc.StaticCompilationVisitor;

/** Makes a handler with an integer result fail on a fraction, which dynamic Groovy would drop. Static code can't return one. */
final class WholeResults extends CodeVisitorSupport {
    private WholeResults() {}

    static void check(ClassNode type) {
        for (MethodNode method : type.getMethods()) {
            if (isInteger(ClassHelper.getUnwrapper(method.getReturnType()))
                    && method.getCode() != null
                    && !Handlers.sections(method).isEmpty()
                    && !StaticCompilationVisitor.isStaticallyCompiled(method)) {
                new ReturnAdder().visitMethod(method);
                method.getCode().visit(new WholeResults());
            }
        }
    }

    private static boolean isInteger(ClassNode type) {
        return ClassHelper.isPrimitiveInt(type)
                || ClassHelper.isPrimitiveLong(type)
                || ClassHelper.isPrimitiveShort(type)
                || ClassHelper.isPrimitiveByte(type)
                || ClassHelper.isBigIntegerType(type);
    }

    @Override
    public void visitClosureExpression(ClosureExpression closure) {
        // Its returns are its own.
    }

    @Override
    public void visitReturnStatement(ReturnStatement statement) {
        Expression result = statement.getExpression();
        if (!statement.isReturningNullOrVoid()) {
            Expression checked =
                    GeneralUtils.callX(ClassHelper.make(CheckedCasts.class), "whole", GeneralUtils.args(result));
            checked.setSourcePosition(result);
            statement.setExpression(checked);
        }
    }
}
