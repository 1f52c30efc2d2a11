package dev.espalier.editor.panels.debug;

import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.math.BigInteger;
import java.util.List;

/** Reads numbers in all the forms that the protocol gives them. */
final class PlottedNumbers {
    private PlottedNumbers() {}

    /** NaN stands for any value that is not a finite number. */
    static List<Double> numbers(List<Value> values) {
        return values.stream()
                .map(value -> value instanceof Num
                        ? value.asDouble()
                        : isLargeWhole(value) ? (double) value.asLong() : Double.NaN)
                .toList();
    }

    /** Whether the value is a number in any of the forms that the protocol uses for numbers. */
    static boolean isNumber(Value value) {
        return value instanceof Num
                || isLargeWhole(value)
                || (value instanceof Value.Text text && text.value().matches("NaN|-?Infinity"));
    }

    private static boolean isLargeWhole(Value value) {
        return value instanceof Value.Text text
                && text.value().matches("-?\\d{16,19}")
                && new BigInteger(text.value()).bitLength() < Long.SIZE;
    }
}
