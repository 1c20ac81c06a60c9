package dev.stemcall.groovy.types;

import dev.stemcall.host.backend.Parameter;
import dev.stemcall.host.backend.Signature;
import dev.stemcall.wire.Scalar;
import dev.stemcall.wire.Type;
import java.util.stream.Collectors;

/** Writes handlers as users would. */
public final class HandlerSyntax {
    private HandlerSyntax() {}

    public static String handler(Signature signature) {
        return "@" + Annotations.simpleName(signature.section()) + " "
                + (signature.result() == null ? "void" : type(signature.result())) + " "
                + Names.method(signature.name(), signature.parameters().size())
                + signature.parameters().stream()
                        .map(parameter -> type(parameter) + " " + Names.variable(parameter.name()))
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    public static String type(Parameter parameter) {
        return switch (parameter) {
            case Parameter.Api api -> ApiMethods.given(api.type(), null).replaceAll("\\w+\\.", "");
            case Parameter.Value value -> type(value.type());
            case Parameter.Handle handle when handle.kind() != null -> Names.type(handle.kind());
            case Parameter.Handle handle -> handle.family() == null ? "def" : HandleModels.baseName(handle.family());
        };
    }

    public static String type(Type type) {
        return type == Scalar.ANY ? "def" : TypeNames.given(type);
    }
}
