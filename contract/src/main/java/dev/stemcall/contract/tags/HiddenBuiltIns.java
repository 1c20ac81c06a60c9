package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Kind;
import dev.stemcall.contract.model.Origin;
import dev.stemcall.contract.model.Problem;
import dev.stemcall.wire.EnumType;
import dev.stemcall.wire.RecordType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the declarations that have the name of a built-in member or type. These names are not reserved, because projects
 * could use them before the built-ins existed: the declaration wins.
 */
public final class HiddenBuiltIns {
    private static final Map<Family, Set<String>> MEMBERS = Map.of(
            Family.PLAYER, Names.words("ping link teleport smooth predicted control"),
            Family.AREA, Names.words("locked labels near erase asSeenBy smooth"),
            Family.ENTITY, Names.words("visibleTo teleport smooth predicted control"));

    private static final Set<String> TYPES = Names.words("HttpRoute");

    private HiddenBuiltIns() {}

    /** A warning for each. */
    public static List<Problem> in(Contract contract) {
        Stream<Problem> members = contract.kinds().stream()
                .flatMap(kind -> kind.properties().stream()
                        .filter(it ->
                                MEMBERS.getOrDefault(kind.family(), Set.of()).contains(it.name())))
                .map(it -> new Problem(
                        it.origin(),
                        it + " hides the built-in member " + it.name() + "; rename the property if you need both"));
        Stream<Problem> types = Stream.of(
                        contract.enums().stream().map(EnumType::name),
                        contract.records().stream().map(RecordType::name),
                        contract.kinds().stream().map(Kind::name))
                .flatMap(names -> names)
                .filter(TYPES::contains)
                .map(name -> new Problem(
                        Origin.NONE,
                        "the declared " + name + " hides Groovy's built-in " + name + "; rename it if you need both"));
        return Stream.concat(members, types).toList();
    }
}
