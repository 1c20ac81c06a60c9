package dev.stemcall.host.spatial;

import dev.stemcall.wire.RecordValue;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something with a position, which a {@link Grid} can hold. */
public class Point {
    public float x;
    public float y;
    public float z;
    int indexInCell;

    /** Takes a canonical Vector2 or Vector3, and returns whether that is another position. */
    public final boolean moveTo(@Nullable Object vector) {
        @Nullable Object[] lanes = ((RecordValue) Objects.requireNonNull(vector)).values();
        float nextX = (Float) Objects.requireNonNull(lanes[0]);
        float nextY = (Float) Objects.requireNonNull(lanes[1]);
        float nextZ = lanes.length > 2 ? (Float) Objects.requireNonNull(lanes[2]) : 0;
        boolean moved = nextX != x || nextY != y || nextZ != z;
        x = nextX;
        y = nextY;
        z = nextZ;
        return moved;
    }

    public final double distanceSquared(double toX, double toY, double toZ) {
        return lengthSquared(x - toX, y - toY, z - toZ);
    }

    public static double lengthSquared(double dx, double dy, double dz) {
        return dx * dx + dy * dy + dz * dz;
    }
}
