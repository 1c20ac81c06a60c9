package dev.stemcall.client.internal.sync;

import dev.stemcall.contract.model.Family;
import java.util.List;

/**
 * A decoded Appear.
 *
 * @param refresh whether the client has the object already
 * @param values one for each declared property, except those that could not be read
 */
public record Appearance(
        long id,
        Family family,
        String kind,
        String name,
        long area,
        long owner,
        boolean refresh,
        List<Assignment> values) {}
