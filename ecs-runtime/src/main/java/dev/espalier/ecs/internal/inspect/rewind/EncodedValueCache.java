package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Caches the last encoded value of each object by position, so that unchanged ones are not encoded every tick. */
final class EncodedValueCache {
    private @Nullable Object[] objects = {};
    private @Nullable Value[] values = {};

    /** Identifies one version of a layer's cells, which change in place but track their changes. */
    private record Stamp(long hash) {}

    /** Returns null unless this same object was cached at that position. */
    @Nullable
    Value find(int at, @Nullable Object object) {
        if (at >= objects.length) {
            return null;
        }
        boolean same = objects[at] == object
                || (object instanceof Cells cells && objects[at] instanceof Stamp stamp && stamp.hash == cells.hash());
        return same ? values[at] : null;
    }

    /** Caches a value and returns it. Only for cells, or for an object that never changes. */
    Value remember(int at, @Nullable Object object, Value value) {
        if (at >= objects.length) {
            objects = Arrays.copyOf(objects, at * 2 + 1);
            values = Arrays.copyOf(values, objects.length);
        }
        objects[at] = object instanceof Cells cells ? new Stamp(cells.hash()) : object;
        values[at] = value;
        return value;
    }

    static boolean canRemember(@Nullable Object object) {
        return object == null
                || object instanceof String
                || object instanceof Enum<?>
                || object instanceof Boolean
                || object instanceof Integer
                || object instanceof Cells;
    }
}
