package dev.stemcall.groovy.compile;

import groovyjarjarasm.asm.ClassReader;
import groovyjarjarasm.asm.ClassWriter;
import groovyjarjarasm.asm.tree.ClassNode;
import groovyjarjarasm.asm.tree.MethodNode;
import java.util.BitSet;

/**
 * What is done to the compiled classes of one file.
 *
 * @param path becomes the name of each class's source, so that stack traces tell it
 * @param wrapping the lines whose arithmetic may wrap around
 */
record BytecodeRewriter(String path, BitSet wrapping) {
    byte[] rewrite(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        type.sourceFile = path;
        for (MethodNode method : type.methods) {
            OverflowChecks.insert(method, wrapping);
            EqualityChecks.insert(method);
            Checkpoints.insert(method);
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }
}
