package dev.espalier.reflect.internal.values;

import dev.espalier.reflect.value.Value;
import java.util.Map;

/** Estimates of the memory that a value takes, for a {@code HeapBudget}. */
public final class ValueSize {
    /** A number, a string or a flag, with its place in a list or an object. */
    public static final int SCALAR = 96;

    /** A list or an object, without what it holds. */
    public static final int CONTAINER = 192;

    /** Text is built in a buffer that doubles, and is then copied out of it. */
    public static final int TEXT_COPIES = 4;

    private static final int NUMBER_CHARACTERS = 12;

    private ValueSize() {}

    /** The bytes of the value's own objects. */
    public static long ofTree(Value value) {
        return sum(value, SCALAR, CONTAINER, 0);
    }

    /** The bytes that it takes to write the value as JSON. */
    public static long ofText(Value value) {
        return TEXT_COPIES * sum(value, NUMBER_CHARACTERS, 2, 1);
    }

    private static long sum(Value value, int scalar, int container, int keyCharacter) {
        long sum = container;
        if (value instanceof Value.Items list) {
            for (Value item : list.items()) {
                sum += sum(item, scalar, container, keyCharacter);
            }
        } else if (value instanceof Value.Struct struct) {
            for (Map.Entry<String, Value> field : struct.fields().entrySet()) {
                sum += keyCharacter * (field.getKey().length() + 4L)
                        + sum(field.getValue(), scalar, container, keyCharacter);
            }
        } else {
            sum = scalar + (value instanceof Value.Text text ? text.value().length() : 0L);
        }
        return sum;
    }
}
