package dev.stemcall.groovy.compile;

import dev.stemcall.groovy.execution.QuickCasts;
import groovyjarjarasm.asm.ClassReader;
import groovyjarjarasm.asm.ClassWriter;
import groovyjarjarasm.asm.Handle;
import groovyjarjarasm.asm.Opcodes;
import groovyjarjarasm.asm.Type;
import groovyjarjarasm.asm.tree.AbstractInsnNode;
import groovyjarjarasm.asm.tree.ClassNode;
import groovyjarjarasm.asm.tree.InvokeDynamicInsnNode;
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
            linkCasts(method);
            EqualityChecks.insert(method);
            Checkpoints.insert(method);
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    /** Those that no overflow check has taken. */
    static void linkCasts(MethodNode method) {
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof InvokeDynamicInsnNode site
                    && site.name.equals("cast")
                    && site.bsm.getOwner().endsWith("/IndyInterface")) {
                site.bsm = new Handle(
                        Opcodes.H_INVOKESTATIC,
                        Type.getInternalName(QuickCasts.class),
                        "bootstrap",
                        site.bsm.getDesc(),
                        false);
            }
        }
    }
}
