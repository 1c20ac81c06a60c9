package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.CallOptions;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Target;
import dev.stemcall.contract.model.TypeGraph;
import dev.stemcall.wire.Field;
import dev.stemcall.wire.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads RemoteCall and RemoteRequest. It belongs to the thread that parses. */
final class CallTags {
    private final TypeScope scope;
    private final List<Call> calls = new ArrayList<>();
    private final Map<String, Origin> names = new HashMap<>();
    private final IdCollisions ids = new IdCollisions();

    CallTags(TypeScope scope) {
        this.scope = scope;
    }

    List<Call> calls() {
        return List.copyOf(calls);
    }

    void read(Tag tag, boolean request) {
        Target target = tag.oneOf("the receiver", List.of(Target.values()));
        String name = tag.name("the call's name");
        List<Field> parameters = scope.fields(tag, "argument", argument -> {
            throw new BadTag("an argument can't have a default; remove it from " + argument
                    + ", or pass a RefType whose field has one");
        });
        Type result = result(tag, request);
        if (request && target == Target.ALL) {
            throw new BadTag("a request has one receiver, so it can't go to All; make it a RemoteCall, or pick a side");
        }
        Optional<CallOptions> options = OptionsReader.read(tag, scope, target, request);
        claim(target, name, tag.origin());
        List<Type> used = Stream.concat(TypeGraph.typesOf(parameters).stream(), Stream.ofNullable(result))
                .toList();
        if (scope.sound(tag, used) && options.isPresent()) {
            Call call = Call.of(target, name, parameters, request, result, options.get(), tag.origin());
            ids.claim(call.id(), name, tag.origin());
            calls.add(call);
            checkRoom(tag, call);
        }
    }

    private @Nullable Type result(Tag tag, boolean request) {
        if (request) {
            tag.expect("->", "and the answer's type, or `-> void`, after a request's arguments");
            return tag.accept("void") ? null : scope.type(tag);
        } else if (tag.accept("->")) {
            throw new BadTag("a RemoteCall has no answer; make it a RemoteRequest, or remove `->` and its type");
        }
        return null;
    }

    private void claim(Target target, String name, Origin origin) {
        for (Target side : target == Target.ALL ? List.of(Target.NODE, Target.CLIENT) : List.of(target)) {
            Origin first = names.putIfAbsent(side + " " + name, origin);
            if (first != null) {
                throw new BadTag("the " + side + " side already receives a call named " + name + ", declared at "
                        + first + "; rename or remove one of them");
            }
        }
    }

    private static void checkRoom(Tag tag, Call call) {
        int maxBytes = call.options().maxBytes();
        long least = call.parameters().stream()
                .mapToLong(field -> field.type().minBytes())
                .sum();
        if (maxBytes != 0 && maxBytes < least) {
            tag.report("MaxBytes is " + maxBytes + ", but the arguments take at least " + least + " bytes; raise it");
        }
    }
}
