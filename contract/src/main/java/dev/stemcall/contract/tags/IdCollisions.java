package dev.stemcall.contract.tags;

import dev.stemcall.contract.model.Origin;
import java.util.HashMap;
import java.util.Map;

/** Reports calls, or properties, that have the same id. It belongs to the thread that parses. */
final class IdCollisions {
    private final Map<Integer, String> owners = new HashMap<>();

    void claim(int id, String name, Origin origin) {
        String first = owners.putIfAbsent(id, name + " at " + origin);
        if (first != null) {
            throw new BadTag("%s has the same id, 0x%08x, as %s; rename one of them".formatted(name, id, first));
        }
    }
}
