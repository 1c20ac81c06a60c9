package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the declared properties that have the name of a built-in member. These names are not reserved, because projects
 * could use them before the members existed: the declaration wins.
 */
public final class HiddenBuiltIns {
    private static final Map<Family, Set<String>> MEMBERS = Map.of(
            Family.PLAYER, Names.words("ping link teleport smooth predicted control"),
            Family.AREA, Names.words("locked labels near erase asSeenBy smooth"),
            Family.ENTITY, Names.words("visibleTo teleport smooth predicted control"));

    private HiddenBuiltIns() {}

    /** A warning for each. */
    public static List<Problem> in(Contract contract) {
        return contract.kinds().stream()
                .flatMap(kind -> kind.properties().stream()
                        .filter(property ->
                                MEMBERS.getOrDefault(kind.family(), Set.of()).contains(property.name())))
                .map(property -> new Problem(
                        property.origin(),
                        property + " hides the built-in member " + property.name()
                                + "; rename the property if you need both"))
                .toList();
    }
}
