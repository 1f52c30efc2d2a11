package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.math.BigDecimal;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** Compares values with a number, at the precision of the field that holds them. */
final class NumberComparisons {
    private static final Pattern AS_TEXT = Pattern.compile("NaN|-?Infinity|-?9\\d{15}|-?[1-9]\\d{16,18}");

    private static final Pattern LONG = Pattern.compile("-?\\d{1,18}");

    private NumberComparisons() {}

    /** Whether a field and a literal compare as longs. */
    static boolean isLong(Kind kind, String literal) {
        return KindQueries.isWhole(kind) && LONG.matcher(literal).matches();
    }

    /** Whether this is a number, or the string that a non-finite number or a very large long is written as. */
    static boolean isNumber(Value value) {
        return value instanceof Num
                || (value instanceof Value.Text text
                        && AS_TEXT.matcher(text.value()).matches());
    }

    static String numberText(Value number) {
        return number instanceof Value.Text text ? text.value() : number.toString();
    }

    static ToIntFunction<Value> comparedWith(Kind kind, String literal) {
        ToIntFunction<Value> fitting = fitting(kind, literal);
        return value -> {
            try {
                return isNumber(value) ? fitting.applyAsInt(value) : QueryOperator.UNORDERED;
            } catch (ValueException e) {
                // A file may keep a number that does not fit its declared kind.
                return exactly(numberText(value), literal);
            }
        };
    }

    private static ToIntFunction<Value> fitting(Kind kind, String literal) {
        if (kind == Kind.Scalar.FLOAT) {
            float number = Float.parseFloat(literal);
            return value -> compare(value.asFloat(), number);
        }
        if (kind == Kind.Scalar.DOUBLE) {
            double number = Double.parseDouble(literal);
            return value -> compare(value.asDouble(), number);
        }
        if (isLong(kind, literal)) {
            long number = Long.parseLong(literal);
            return value -> Long.compare(value.asLong(), number);
        }
        return value -> exactly(numberText(value), literal);
    }

    private static int exactly(String a, String b) {
        int order = compare(Double.parseDouble(a), Double.parseDouble(b));
        return order == 0 ? breakTie(a, b) : order;
    }

    /** Orders two numbers that are equal as doubles. */
    static int breakTie(String a, String b) {
        try {
            return a.equals(b) ? 0 : new BigDecimal(a).compareTo(new BigDecimal(b));
        } catch (NumberFormatException e) {
            return 0;
        }
    }

    /** Compares as in IEEE 754, except that NaN equals NaN: {@code x == NaN} is how one finds it. */
    private static int compare(double a, double b) {
        if (Double.isNaN(a) || Double.isNaN(b)) {
            return Double.isNaN(a) && Double.isNaN(b) ? 0 : QueryOperator.UNORDERED;
        }
        return a < b ? -1 : a > b ? 1 : 0;
    }
}
