package dev.stemcall.groovy.compile;

import dev.stemcall.groovy.api.ApiObject;
import dev.stemcall.groovy.types.MemberNumbers;
import dev.stemcall.host.api.model.Member;
import groovyjarjarasm.asm.ClassReader;
import groovyjarjarasm.asm.ClassWriter;
import groovyjarjarasm.asm.Opcodes;
import groovyjarjarasm.asm.Type;
import groovyjarjarasm.asm.commons.GeneratorAdapter;
import groovyjarjarasm.asm.commons.Method;
import groovyjarjarasm.asm.tree.ClassNode;
import groovyjarjarasm.asm.tree.MethodNode;
import java.util.HashSet;
import java.util.Set;
import org.codehaus.groovy.control.CompilationUnit;

/** Gives each empty  method of the generated types a body, which passes its arguments to {@link ApiObject}. */
final class ApiBodies {
    private static final Type API_OBJECT = Type.getType(ApiObject.class);
    private static final Method READ = Method.getMethod("Object $read(int)");
    private static final Method WRITE = Method.getMethod("void $write(int, Object)");
    private static final Method CALL = Method.getMethod("Object $call(int, Object[])");

    /** Each as {@code Class.method}. */
    private final Set<String> empty = new HashSet<>();

    /** Takes a unit that has been parsed, and compiled no further. */
    ApiBodies(CompilationUnit unit) {
        for (var type : unit.getAST().getClasses()) {
            for (var method : type.getMethods()) {
                if (method.getCode() != null && method.getCode().isEmpty()) {
                    empty.add(type.getName().replace('.', '/') + "." + method.getName());
                }
            }
        }
    }

    byte[] implement(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        for (MethodNode method : type.methods) {
            if ((method.access & Opcodes.ACC_BRIDGE) == 0 && empty.contains(type.name + "." + method.name)) {
                implement(type, method);
            } else {
                BytecodeRewriter.linkCasts(method);
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static void implement(ClassNode type, MethodNode method) {
        method.instructions.clear();
        method.tryCatchBlocks.clear();
        method.localVariables = null;
        GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
        if ((method.access & Opcodes.ACC_STATIC) != 0) {
            code.getStatic(Type.getObjectType(type.name), "$SELF", API_OBJECT);
        } else {
            code.loadThis();
        }
        Member member = MemberNumbers.behind(method.name);
        code.push(MemberNumbers.of(member.name()));
        if (!member.isProperty()) {
            code.loadArgArray();
            code.invokeVirtual(API_OBJECT, CALL);
        } else if (code.getArgumentTypes().length == 0) {
            code.invokeVirtual(API_OBJECT, READ);
        } else {
            code.loadArg(0);
            code.box(code.getArgumentTypes()[0]);
            code.invokeVirtual(API_OBJECT, WRITE);
        }
        code.unbox(code.getReturnType());
        code.returnValue();
    }
}
