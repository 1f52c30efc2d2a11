package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.internal.cells.Cells;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values that objects had when they were last read, by position, so that what stays is not encoded each tick. */
final class Memo {
    private @Nullable Object[] objects = {};
    private @Nullable Value[] values = {};

    /** What stands for a layer's cells, which change in place but know when they have. */
    private record Stamp(long hash) {}

    /** Null unless this very object was remembered there. */
    @Nullable
    Value find(int at, @Nullable Object object) {
        if (at >= objects.length) {
            return null;
        }
        boolean same = objects[at] == object
                || (object instanceof Cells cells && objects[at] instanceof Stamp stamp && stamp.hash == cells.hash());
        return same ? values[at] : null;
    }

    /** Only for cells, or an object that never changes. Returns the value. */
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
