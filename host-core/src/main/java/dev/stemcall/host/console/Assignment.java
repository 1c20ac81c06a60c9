package dev.stemcall.host.console;

import dev.stemcall.host.state.Slot;
import dev.stemcall.host.world.WorldObject;
import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.Code;
import dev.stemcall.wire.Failure;

/**
 * An operator's change to one property.
 *
 * @param seen the checksum of the value that the operator saw, or 0 to replace whatever is there
 */
record Assignment(String property, Value value, int seen) {
    /** Must run inside a step. Throws a {@link Failure}, and then has changed nothing. */
    void applyTo(WorldObject object) {
        Slot slot = object.properties().layout().find(property);
        if (slot == null) {
            throw new Failure(Code.NOT_FOUND, object.kind() + " has no property " + property);
        } else if (seen != 0 && seen != Value.of(object.properties().peek(slot)).checksum()) {
            throw new Failure(Code.OUTDATED, slot + " has changed since it was shown");
        }
        try {
            object.set(slot.property, value.decode());
        } catch (BadValue | IllegalStateException refused) {
            throw Failure.malformed(String.valueOf(refused.getMessage()));
        }
    }

    @Override
    public String toString() {
        return property + " = " + value.plainJson();
    }
}
