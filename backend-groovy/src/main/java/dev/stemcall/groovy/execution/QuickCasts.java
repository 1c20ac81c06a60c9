package dev.stemcall.groovy.execution;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.codehaus.groovy.vmplugin.v8.IndyInterface;

/** Links casts so that a value which has the type already skips Groovy's check of its metaclass. */
public final class QuickCasts {
    private QuickCasts() {}

    /** Takes what Groovy's own bootstrap method takes. */
    public static CallSite bootstrap(MethodHandles.Lookup caller, String sort, MethodType type, String name, int flags)
            throws ReflectiveOperationException {
        MethodHandle hasType = MethodHandles.lookup()
                .findVirtual(Class.class, "isInstance", MethodType.methodType(boolean.class, Object.class))
                .bindTo(type.wrap().returnType());
        return new ConstantCallSite(MethodHandles.guardWithTest(
                hasType.asType(type.changeReturnType(boolean.class)),
                MethodHandles.identity(Object.class).asType(type),
                IndyInterface.bootstrap(caller, sort, type, name, flags).dynamicInvoker()));
    }
}
