package dev.stemcall.client.internal.sync;

import dev.stemcall.contract.model.Property;
import org.jspecify.annotations.Nullable;

/**
 * A new value for a property of the object with this id.
 *
 * @param jumped whether the object was teleported to it
 */
public record Assignment(
        long id, Property property, @Nullable Object value, boolean jumped) {}
