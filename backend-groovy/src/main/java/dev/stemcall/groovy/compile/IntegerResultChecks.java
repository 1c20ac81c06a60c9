package dev.stemcall.groovy.compile;

import dev.stemcall.groovy.execution.CheckedCasts;
import java.util.Set;
import org.codehaus.groovy.ast.AnnotatedNode;
import org.codehaus.groovy.ast.AnnotationNode;
import org.codehaus.groovy.ast.ClassHelper;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.CodeVisitorSupport;
import org.codehaus.groovy.ast.MethodNode;
import org.codehaus.groovy.ast.expr.ClosureExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.stmt.ReturnStatement;
import org.codehaus.groovy.ast.tools.GeneralUtils;
import org.codehaus.groovy.classgen.ReturnAdder;

/** Makes a handler with an integer result fail on a fraction, which dynamic Groovy would drop. Static code can't return one. */
final class IntegerResultChecks extends CodeVisitorSupport {
    private static final Set<String> TYPE_CHECKED =
            Set.of("groovy.transform.CompileStatic", "groovy.transform.TypeChecked");

    private IntegerResultChecks() {}

    static void check(ClassNode type) {
        for (MethodNode method : type.getMethods()) {
            if (isInteger(ClassHelper.getUnwrapper(method.getReturnType()))
                    && method.getCode() != null
                    && !HandlerReader.sections(method).isEmpty()
                    && !isTypeChecked(method)) {
                new ReturnAdder().visitMethod(method);
                method.getCode().visit(new IntegerResultChecks());
            }
        }
    }

    /** Reads the annotations, because the compiler marks static code only in a later phase. The nearest one decides. */
    private static boolean isTypeChecked(AnnotatedNode node) {
        for (AnnotationNode annotation : node.getAnnotations()) {
            if (TYPE_CHECKED.contains(annotation.getClassNode().getName())) {
                Expression mode = annotation.getMember("value");
                return mode == null || !mode.getText().endsWith("SKIP");
            }
        }
        ClassNode outer = node instanceof ClassNode type ? type.getOuterClass() : node.getDeclaringClass();
        return outer != null && isTypeChecked(outer);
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
