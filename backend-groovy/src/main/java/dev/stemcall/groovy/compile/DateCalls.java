package dev.stemcall.groovy.compile;

import dev.stemcall.groovy.execution.ScriptDate;
import java.util.List;
import org.codehaus.groovy.ast.ClassCodeExpressionTransformer;
import org.codehaus.groovy.ast.ClassHelper;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.expr.ClassExpression;
import org.codehaus.groovy.ast.expr.ClosureExpression;
import org.codehaus.groovy.ast.expr.ConstructorCallExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.MethodCallExpression;
import org.codehaus.groovy.ast.expr.StaticMethodCallExpression;
import org.codehaus.groovy.ast.expr.TupleExpression;
import org.codehaus.groovy.ast.tools.GeneralUtils;
import org.codehaus.groovy.control.SourceUnit;
import org.jspecify.annotations.Nullable;

/** Makes {@code new Date()}, {@code System.currentTimeMillis()} and each {@code now()} of java.time read {@link ScriptDate}. */
final class DateCalls extends ClassCodeExpressionTransformer {
    private static final ClassNode DATE = ClassHelper.make(ScriptDate.class);

    private final SourceUnit source;
    private final ClassNode owner;

    DateCalls(SourceUnit source, ClassNode owner) {
        this.source = source;
        this.owner = owner;
    }

    @Override
    protected SourceUnit getSourceUnit() {
        return source;
    }

    @Override
    public @Nullable Expression transform(@Nullable Expression expression) {
        if (expression instanceof ClosureExpression closure) {
            closure.getCode().visit(this);
            return closure;
        }
        Expression inner = super.transform(expression);
        Expression replacement = switch (inner) {
            case ConstructorCallExpression call
            when call.getType().getName().equals("java.util.Date")
                    && !call.isSpecialCall()
                    && listOf(call.getArguments()).isEmpty() ->
                GeneralUtils.ctorX(call.getType(), GeneralUtils.args(date("millis")));
            case MethodCallExpression call
            when call.getObjectExpression() instanceof ClassExpression type ->
                replace(type.getType(), call.getMethodAsString(), listOf(call.getArguments()));
            case StaticMethodCallExpression call ->
                replace(call.getOwnerType(), call.getMethod(), listOf(call.getArguments()));
            case null, default -> null;
        };
        if (replacement == null) {
            return inner;
        }
        replacement.setSourcePosition(inner);
        return replacement;
    }

    private @Nullable Expression replace(ClassNode type, @Nullable String method, List<Expression> arguments) {
        if (type.getName().equals("java.lang.System") && "currentTimeMillis".equals(method) && arguments.isEmpty()) {
            return date("millis");
        } else if (type.getName().startsWith("java.time.") && "now".equals(method) && arguments.size() <= 1) {
            Expression clock = arguments.isEmpty() ? date("clock") : date("clock", arguments.getFirst());
            return GeneralUtils.callX(type, "now", GeneralUtils.args(clock));
        }
        return null;
    }

    private Expression date(String method, Expression... more) {
        TupleExpression arguments = GeneralUtils.args(GeneralUtils.classX(owner.getPlainNodeReference()));
        List.of(more).forEach(arguments::addExpression);
        return GeneralUtils.callX(DATE, method, arguments);
    }

    private static List<Expression> listOf(Expression arguments) {
        return arguments instanceof TupleExpression tuple ? tuple.getExpressions() : List.of(arguments);
    }
}
