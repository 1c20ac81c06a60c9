package dev.stemcall.groovy.api;

import dev.stemcall.groovy.execution.SneakyThrow;
import dev.stemcall.groovy.types.Names;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Finds the generated classes of one instance. Its callers keep what they need often. */
record GeneratedClasses(ClassLoader loader) {
    Class<?> named(String name) {
        try {
            return loader.loadClass(name);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(name + " was declared after this version of the scripts was loaded", e);
        }
    }

    Class<?> declared(String name) {
        return named(Names.type(name));
    }

    MethodHandle constructor(Class<?> type, Class<?>... parameters) {
        try {
            return MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                    .findConstructor(type, MethodType.methodType(void.class, parameters));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** For what is made once, or seldom. */
    Object make(String name, Class<?>[] parameters, Object... arguments) {
        try {
            return constructor(named(name), parameters).invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw SneakyThrow.unchanged(e);
        }
    }
}
