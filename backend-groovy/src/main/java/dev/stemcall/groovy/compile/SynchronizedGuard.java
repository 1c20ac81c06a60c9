package dev.stemcall.groovy.compile;

import dev.stemcall.groovy.execution.Fibers;
import java.lang.reflect.Modifier;
import org.codehaus.groovy.ast.ClassCodeVisitorSupport;
import org.codehaus.groovy.ast.ClassHelper;
import org.codehaus.groovy.ast.MethodNode;
import org.codehaus.groovy.ast.stmt.Statement;
import org.codehaus.groovy.ast.stmt.SynchronizedStatement;
import org.codehaus.groovy.ast.stmt.TryCatchStatement;
import org.codehaus.groovy.ast.tools.GeneralUtils;
import org.codehaus.groovy.control.SourceUnit;

/** Makes an await inside {@code synchronized} fail, because suspending there would keep the lock held. */
final class SynchronizedGuard extends ClassCodeVisitorSupport {
    private final SourceUnit source;

    SynchronizedGuard(SourceUnit source) {
        this.source = source;
    }

    @Override
    protected SourceUnit getSourceUnit() {
        return source;
    }

    @Override
    public void visitMethod(MethodNode method) {
        super.visitMethod(method);
        if (Modifier.isSynchronized(method.getModifiers()) && method.getCode() != null) {
            method.setCode(pinned(method.getCode()));
        }
    }

    @Override
    public void visitSynchronizedStatement(SynchronizedStatement statement) {
        super.visitSynchronizedStatement(statement);
        statement.setCode(pinned(statement.getCode()));
    }

    private static Statement pinned(Statement code) {
        return GeneralUtils.block(call("pin"), new TryCatchStatement(code, call("unpin")));
    }

    private static Statement call(String method) {
        return GeneralUtils.stmt(GeneralUtils.callX(ClassHelper.make(Fibers.class), method));
    }
}
