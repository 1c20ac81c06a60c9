package dev.stemcall.groovy.compile;

import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problems;
import dev.stemcall.contract.model.SourceFile;
import dev.stemcall.groovy.api.Handle;
import dev.stemcall.groovy.compile.Compiled.ScriptClass;
import dev.stemcall.groovy.types.Annotations;
import dev.stemcall.host.backend.Hook;
import dev.stemcall.host.backend.Parameter;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.wire.Scalar;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.codehaus.groovy.ast.ClassHelper;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.MethodNode;
import org.codehaus.groovy.ast.tools.GeneralUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the methods of a namespace that look like hooks, but that the host would never call. */
final class UnmarkedHooks {
    private static final Logger LOG = LoggerFactory.getLogger(UnmarkedHooks.class);

    /** These names are reserved. A plain method may have that of any other hook, and gets only a warning. */
    private static final Set<String> RESERVED = Set.of(
            "start",
            "stop",
            "login",
            "connect",
            "disconnect",
            "areaCreated",
            "enterArea",
            "leaveArea",
            "ready",
            "appear",
            "vanish",
            "change",
            "closed");

    private UnmarkedHooks() {}

    static void check(ClassNode type, ScriptClass described, List<SourceFile> files, Problems problems) {
        for (MethodNode method : type.getMethods()) {
            for (Hook hook : Hook.values()) {
                if (resembles(method, hook.signature())
                        && described.handlers().stream()
                                .noneMatch(handler -> handler.name().equals(method.getName()))
                        && isNamespace(described, files)) {
                    Origin origin = new Origin(described.origin().file(), method.getLineNumber());
                    String message = method.getName()
                            + " looks like a hook, but the host would never call it; mark it @"
                            + Annotations.simpleName(hook.signature().section()) + ", or make it private or rename it";
                    if (isReserved(hook.signature().first(method.getParameters().length))) {
                        problems.add(origin, message);
                    } else {
                        LOG.warn("{}: {}", origin, message);
                    }
                }
            }
        }
    }

    private static boolean isReserved(Signature taken) {
        return RESERVED.contains(taken.name())
                && taken.parameters().stream()
                        .noneMatch(parameter -> parameter.name().equals("isNew"));
    }

    /** A class without handlers was meant for one if it is named after its file, and no other file names it. */
    private static boolean isNamespace(ScriptClass type, List<SourceFile> files) {
        Pattern use = Pattern.compile("\\b" + Pattern.quote(type.simpleName()) + "\\b");
        return !type.handlers().isEmpty()
                || (type.simpleName().equals(type.origin().stem())
                        && files.stream()
                                .filter(file ->
                                        !file.path().equals(type.origin().file()))
                                .noneMatch(file -> use.matcher(file.text()).find()));
    }

    /** A hook may leave out its last parameters. */
    private static boolean resembles(MethodNode method, Signature hook) {
        var taken = method.getParameters();
        return method.getName().equals(hook.name())
                && method.isPublic()
                && method.getLineNumber() > 0
                && taken.length <= hook.parameters().size()
                && IntStream.range(0, taken.length)
                        .allMatch(
                                i -> fits(taken[i].getType(), hook.parameters().get(i)));
    }

    private static boolean fits(ClassNode type, Parameter given) {
        if (given instanceof Parameter.Value value && value.type() == Scalar.BOOL) {
            return ClassHelper.isObjectType(type) || ClassHelper.isWrapperBoolean(ClassHelper.getWrapper(type));
        }
        return ClassHelper.isObjectType(type)
                || (given instanceof Parameter.Value value
                        ? GeneralUtils.isOrImplements(
                                type,
                                value.type() == Scalar.STRING
                                        ? ClassHelper.make(CharSequence.class)
                                        : ClassHelper.MAP_TYPE)
                        : type.isDerivedFrom(ClassHelper.make(Handle.class)));
    }
}
