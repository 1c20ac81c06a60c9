package dev.stemcall.groovy.compile;

import dev.stemcall.contract.model.Problems;
import java.util.IdentityHashMap;
import org.codehaus.groovy.ast.ASTNode;
import org.codehaus.groovy.ast.ClassHelper;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.Variable;
import org.codehaus.groovy.ast.expr.DeclarationExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.MethodCallExpression;
import org.codehaus.groovy.ast.expr.MethodPointerExpression;
import org.codehaus.groovy.ast.expr.SpreadExpression;
import org.codehaus.groovy.ast.expr.StaticMethodCallExpression;
import org.codehaus.groovy.ast.expr.TupleExpression;
import org.codehaus.groovy.ast.expr.VariableExpression;
import org.codehaus.groovy.control.SourceUnit;

/** Walks the calls and method references of a class, with the receiver's type as far as the text shows it. */
abstract class CallFinder extends CodeChecker {
    /** The argument count of a method reference, or of a call that spreads a list. */
    static final int ANY_COUNT = -1;

    private final IdentityHashMap<Variable, ClassNode> initialTypes = new IdentityHashMap<>();
    private final ClassNode owner;

    CallFinder(SourceUnit source, ClassNode owner, Problems problems) {
        super(source, problems);
        this.owner = owner;
    }

    abstract void found(ASTNode place, ClassNode receiver, String method, int argumentCount);

    void walk() {
        visitClass(owner);
    }

    @Override
    public void visitDeclarationExpression(DeclarationExpression declaration) {
        if (declaration.getLeftExpression() instanceof VariableExpression variable) {
            initialTypes.put(variable, typeOf(declaration.getRightExpression()));
        }
        super.visitDeclarationExpression(declaration);
    }

    @Override
    public void visitMethodCallExpression(MethodCallExpression call) {
        if (call.getMethodAsString() != null) {
            found(call, typeOf(call.getObjectExpression()), call.getMethodAsString(), count(call.getArguments()));
        }
        super.visitMethodCallExpression(call);
    }

    @Override
    public void visitStaticMethodCallExpression(StaticMethodCallExpression call) {
        found(call, call.getOwnerType(), call.getMethod(), count(call.getArguments()));
        super.visitStaticMethodCallExpression(call);
    }

    @Override
    public void visitMethodPointerExpression(MethodPointerExpression pointer) {
        found(pointer, typeOf(pointer.getExpression()), pointer.getMethodName().getText(), ANY_COUNT);
        super.visitMethodPointerExpression(pointer);
    }

    private ClassNode typeOf(Expression expression) {
        if (expression instanceof VariableExpression variable) {
            if (variable.isThisExpression() || variable.isSuperExpression()) {
                return owner;
            } else if (variable.isDynamicTyped()) {
                return initialTypes.getOrDefault(variable.getAccessedVariable(), ClassHelper.OBJECT_TYPE);
            }
        }
        String text = expression.getText();
        return text.equals("java.lang.Runtime.getRuntime()") || text.equals("java.lang.Runtime.runtime")
                ? ClassHelper.make(Runtime.class)
                : expression.getType();
    }

    private static int count(Expression arguments) {
        return arguments instanceof TupleExpression tuple
                        && tuple.getExpressions().stream().noneMatch(SpreadExpression.class::isInstance)
                ? tuple.getExpressions().size()
                : ANY_COUNT;
    }
}
