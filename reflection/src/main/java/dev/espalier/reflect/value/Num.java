package dev.espalier.reflect.value;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.espalier.reflect.internal.json.JsonValueReader;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A finite number. One read from JSON keeps its text; a float or double is formatted with the shortest digits that
 * read back exactly, the same on every JDK. Two numbers are equal when their text is equal, so {@code 1} is not
 * {@code 1.0} until a schema has given both one kind.
 */
public final class Num implements Value {
    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][+-]?[0-9]+)?");
    private static final int LONG_DIGITS = 19;

    private enum Form {
        WHOLE,
        SINGLE,
        WIDE,
        SPELLED
    }

    private final Form form;
    private final long bits;
    // Formatting is slow, so it is done on demand, which is usually not on the game's thread.
    private @Nullable String text;

    private Num(Form form, long bits, @Nullable String text) {
        this.form = form;
        this.bits = bits;
        this.text = text;
    }

    /** The number with exactly this JSON text; throws {@link ValueException} if the text is not one. */
    public static Num parse(String text) {
        if (!isNumber(text)) {
            throw ValueException.expected("a number", Value.of(text));
        }
        return new Num(Form.SPELLED, 0, text);
    }

    private static boolean isNumber(String text) {
        return text.length() <= JsonValueReader.MAX_NUMBER_LENGTH
                && JSON_NUMBER.matcher(text).matches();
    }

    static Num whole(long value) {
        return new Num(Form.WHOLE, value, null);
    }

    static Num single(float value) {
        return new Num(Form.SINGLE, Float.floatToRawIntBits(value), null);
    }

    static Num wide(double value) {
        return new Num(Form.WIDE, Double.doubleToRawLongBits(value), null);
    }

    static long exactLong(Value value) {
        if (value instanceof Num number && number.form == Form.WHOLE) {
            return number.bits;
        }
        String literal = value instanceof Text text ? text.value() : value instanceof Num ? value.toString() : "";
        if (!isNumber(literal)) {
            throw ValueException.expected("a whole number", value);
        }
        try {
            BigDecimal exact = new BigDecimal(literal);
            if (exact.signum() != 0 && (long) exact.precision() - exact.scale() > LONG_DIGITS) {
                throw new ArithmeticException();
            }
            return exact.longValueExact();
        } catch (ArithmeticException | NumberFormatException e) {
            throw ValueException.expected("a whole number that fits in 64 bits", value);
        }
    }

    static double nonFinite(Value value) {
        return switch (value instanceof Text text ? text.value() : "") {
            case "NaN" -> Double.NaN;
            case "Infinity" -> Double.POSITIVE_INFINITY;
            case "-Infinity" -> Double.NEGATIVE_INFINITY;
            default -> throw ValueException.expected("a number", value);
        };
    }

    /** Whether this was made from a float, so that {@link #asFloat} gives all of it without formatting it. */
    public boolean isFloat() {
        return form == Form.SINGLE;
    }

    /** Whether this was made from a long. */
    public boolean isLong() {
        return form == Form.WHOLE;
    }

    float toFloat() {
        float value = switch (form) {
            case WHOLE -> (float) bits;
            case SINGLE -> Float.intBitsToFloat((int) bits);
            case WIDE, SPELLED -> Float.parseFloat(toString());
        };
        if (Float.isInfinite(value)) {
            throw ValueException.expected("a number that fits in a float", this);
        }
        return value;
    }

    double toDouble() {
        // A float is converted through its text, so that it reads the same in this process and over the wire.
        double value = switch (form) {
            case WHOLE -> (double) bits;
            case WIDE -> Double.longBitsToDouble(bits);
            case SINGLE, SPELLED -> Double.parseDouble(toString());
        };
        if (Double.isInfinite(value)) {
            throw ValueException.expected("a number that fits in a double", this);
        }
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Num number)) {
            return false;
        }
        return (form == number.form && form != Form.SPELLED)
                ? bits == number.bits
                : toString().equals(number.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        String literal = text;
        if (literal == null) {
            literal = switch (form) {
                case SINGLE -> NumberOutput.toString(Float.intBitsToFloat((int) bits), true);
                case WIDE -> NumberOutput.toString(Double.longBitsToDouble(bits), true);
                case WHOLE, SPELLED -> Long.toString(bits);
            };
            text = literal;
        }
        return literal;
    }
}
