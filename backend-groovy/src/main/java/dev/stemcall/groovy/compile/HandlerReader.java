package dev.stemcall.groovy.compile;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.groovy.compile.Compiled.HandlerMethod;
import dev.stemcall.groovy.compile.Compiled.ScriptClass;
import dev.stemcall.groovy.types.Annotations;
import dev.stemcall.host.backend.Section;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.MethodNode;
import org.codehaus.groovy.classgen.asm.BytecodeHelper;

/** Reads the handlers of a class from its syntax tree, which alone knows their lines. */
final class HandlerReader {
    private HandlerReader() {}

    static List<Section> sections(MethodNode method) {
        return method.getAnnotations().stream()
                .flatMap(annotation ->
                        Annotations.section(annotation.getClassNode().getName()).stream())
                .distinct()
                .toList();
    }

    /** An abstract class or a trait is no namespace: its handlers are those of the classes that inherit them. */
    static ScriptClass describe(ClassNode type) {
        Origin origin = origin(type, type.getLineNumber());
        List<HandlerMethod> handlers = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (ClassNode owner = type;
                !type.isAbstract() && owner != null && owner.redirect().isPrimaryClassNode();
                owner = owner.getSuperClass()) {
            for (MethodNode method : owner.getMethods()) {
                String descriptor = BytecodeHelper.getMethodDescriptor(method);
                for (Section section : sections(method)) {
                    if (!method.isSynthetic() && seen.add(section + " " + method.getName() + descriptor)) {
                        Origin line = method.getLineNumber() > 0 ? origin(owner, method.getLineNumber()) : origin;
                        handlers.add(new HandlerMethod(section, owner.getName(), method.getName(), descriptor, line));
                    }
                }
            }
        }
        return new ScriptClass(type.getName(), type.getNameWithoutPackage(), origin, handlers);
    }

    private static Origin origin(ClassNode type, int line) {
        return new Origin(type.getModule().getContext().getName(), Math.max(0, line));
    }
}
