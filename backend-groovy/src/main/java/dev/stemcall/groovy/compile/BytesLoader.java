package dev.stemcall.groovy.compile;

import java.util.Map;

/** Defines classes from bytes, ahead of its parent, so that each such loader has its own. Safe for any thread. */
public class BytesLoader extends ClassLoader {
    private final Map<String, byte[]> classes;

    public BytesLoader(String name, Map<String, byte[]> classes, ClassLoader parent) {
        super(name, parent);
        this.classes = classes;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes == null) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** Takes its classes out of the tables of Groovy and the JDK, which would keep the loader for as long as memory lasts. */
    public void release() {
        for (String name : classes.keySet()) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                org.codehaus.groovy.runtime.InvokerHelper.removeClass(loaded);
                org.codehaus.groovy.reflection.ClassInfo.remove(loaded);
            }
        }
    }
}
