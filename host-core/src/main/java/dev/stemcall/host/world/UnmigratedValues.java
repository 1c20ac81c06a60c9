package dev.stemcall.host.world;

import dev.stemcall.host.state.Slot;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of one object that reloaded declarations don't hold, or no longer save.
 *
 * @param values canonical, by their old property
 */
public record UnmigratedValues(WorldObject object, Map<Slot, @Nullable Object> values) {}
