package dev.stemcall.host.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * What the Java types alone don't say about a member of the script API.
 *
 * <p>A method without parameters is a property, unless it returns nothing or a future. {@code setX} makes the property
 * {@code x} assignable. Overloads give optional parameters. A record is an options object or a plain result.
 */
public final class Script {
    private Script() {}

    /** No binding is derived: it is for Java alone, or each backend has its own. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    public @interface Hidden {}

    /** A method that would otherwise be taken for a property. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    public @interface Function {}

    /** A property that never changes, so backends read it once. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    public @interface Constant {}

    /** On a client this gives an object whose members throw, so top-level code may take it on either side. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    public @interface InertOnClients {}

    /** The name of a kind. Where the result holds this interface, editors narrow it to that kind. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    public @interface KindOf {
        Class<? extends BaseObject> value();
    }

    /** A duration. A fraction is rounded up, and a negative number counts as 0. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    public @interface Millis {}

    /** Equal objects are one object to a script. They are kept for as long as the scripts are, so there must be few. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    public @interface Interned {}

    /** Its Callers also take the calls that are declared {@code On Player}. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    public @interface AddressesPlayer {}
}
