package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic of one number field: its range, its step and its unit. It is decimal, so that longs stay exact and
 * 0.1 + 0.2 is 0.3. Angles are shown in degrees however they are stored; "shown" numbers are in that unit.
 */
public final class NumberScale {
    private static final MathContext WIDE = MathContext.DECIMAL128;
    private static final BigDecimal TENTH = new BigDecimal("0.1");
    private static final double PIXELS_PER_RANGE = 200;
    private static final double PIXELS_PER_WHOLE_STEP = 4;

    private final Kind kind;
    private final FieldHints hints;
    private final boolean whole;
    private final boolean radians;

    /** The kind is a number's, or {@code ANY} for an untyped one, which is whole if {@code sample} is an integer. */
    NumberScale(Kind kind, FieldHints hints, Value sample) {
        this.kind = kind;
        this.hints = hints;
        whole = KindQueries.isWhole(kind)
                || (kind == Kind.Scalar.ANY && sample.toString().matches("-?\\d+"));
        radians = !whole && hints.angleUnit() == Angle.Unit.RADIANS;
    }

    /** The unit to write after the number, if any. */
    public String unit() {
        return radians || hints.angleUnit() == Angle.Unit.DEGREES ? "°" : hints.isAngle() ? "rad" : "";
    }

    public double min() {
        return shown(hints.min().orElse(Double.NEGATIVE_INFINITY));
    }

    public double max() {
        return shown(hints.max().orElse(Double.POSITIVE_INFINITY));
    }

    /** The value as a slider or a dial shows it; 0 if it is null or not finite. */
    public double position(Value value) {
        return shownDecimal(value).doubleValue();
    }

    /** What an arrow key adds. A declared step, and that of a whole number, has no finer one. */
    public BigDecimal step(boolean fine) {
        if (hints.step().isPresent()) {
            BigDecimal step = shownLimit(hints.step().getAsDouble());
            return whole ? step.setScale(0, RoundingMode.CEILING) : step;
        }
        if (whole) {
            return BigDecimal.ONE;
        }
        BigDecimal step = hints.isAngle() ? BigDecimal.ONE : TENTH;
        if (hints.hasSlider() && !hints.isAngle()) {
            step = BigDecimal.ONE.scaleByPowerOfTen((int) Math.floor(Math.log10(max() / 2 - min() / 2) + 0.31) - 2);
        }
        return fine ? step.multiply(TENTH) : step;
    }

    /** How far one pixel of a drag moves the shown number: further for a wide range or a large value. */
    public double perPixel(Value start, boolean fine) {
        double step = step(false).doubleValue();
        double size = Math.min(Math.abs(position(start)), Float.MAX_VALUE);
        double rate = hints.hasSlider()
                ? max() / PIXELS_PER_RANGE - min() / PIXELS_PER_RANGE
                : hints.isAngle() ? 1 : Math.max(step / PIXELS_PER_WHOLE_STEP, Math.sqrt(size) / 20);
        return fine ? rate / 10 : rate;
    }

    /** A distance as a whole number of steps. */
    public BigDecimal snap(double distance, boolean fine) {
        BigDecimal step = step(fine);
        return BigDecimal.valueOf(distance)
                .divide(step, 0, RoundingMode.HALF_UP)
                .multiply(step);
    }

    /** The value moved by a shown distance, and stopped at the ends of its range. */
    public Value moved(Value start, BigDecimal distance) {
        return distance.signum() == 0 ? start : stored(shownDecimal(start).add(distance, WIDE));
    }

    /** The value for a position of a slider or dial: the nearest step, or an end of the range. */
    public Value at(double position) {
        if (hints.hasSlider() && (position <= min() || position >= max())) {
            return clamped(BigDecimal.valueOf((position <= min() ? hints.min() : hints.max()).getAsDouble()));
        }
        BigDecimal base = hints.step().isPresent() ? shownLimit(hints.min().orElse(0)) : BigDecimal.ZERO;
        return stored(base.add(snap(position - base.doubleValue(), false)));
    }

    String format(Value value) {
        if (value instanceof Value.Text text) {
            return text.value();
        }
        // A narrow box would cut off an exponent, and 1.2345678E-5 would pass for 1.23.
        boolean exponent = kind != Kind.Scalar.ANY && value.toString().contains("E");
        return value instanceof Num && (radians || exponent) ? plain(shownDecimal(value)) : value.toString();
    }

    /** Parses text as a value of the declared kind; throws {@link ValueException} if it is invalid or out of range. */
    Value parse(Schema schema, Kind declared, String text) {
        String bare = text.strip().replaceFirst("°$", "");
        Value typed = FieldText.parse(schema, declared, bare);
        if (kind == Kind.Scalar.ANY && !(typed instanceof Num)) {
            throw EditFailures.refusal("expected a number; the field's menu can change its type");
        }
        if (radians && typed instanceof Num) {
            typed = toValue(BigDecimal.valueOf(Math.toRadians(Double.parseDouble(bare))));
        }
        requireInRange(typed);
        return typed;
    }

    void requireInRange(Value value) {
        if (!value.isNull() && !inRange(value)) {
            throw EditFailures.refusal(format(value) + unit() + " is out of range; it must be " + range());
        }
    }

    /** The range in words, or the empty string. */
    public String range() {
        String low = hints.min().isPresent() ? plain(shownLimit(hints.min().getAsDouble())) + unit() : "";
        String high = hints.max().isPresent() ? plain(shownLimit(hints.max().getAsDouble())) + unit() : "";
        if (low.isEmpty()) {
            return high.isEmpty() ? "" : "at most " + high;
        }
        return high.isEmpty() ? "at least " + low : "from " + low + " to " + high;
    }

    private boolean inRange(Value value) {
        if (hints.min().isEmpty() && hints.max().isEmpty()) {
            return true;
        }
        double low = hints.min().orElse(Double.NEGATIVE_INFINITY);
        double high = hints.max().orElse(Double.POSITIVE_INFINITY);
        if (kind == Kind.Scalar.FLOAT) {
            return value.asFloat() >= (float) low && value.asFloat() <= (float) high;
        }
        double number = whole ? (double) value.asLong() : value.asDouble();
        return number >= low && number <= high;
    }

    private Value stored(BigDecimal shown) {
        return clamped(radians ? BigDecimal.valueOf(Math.toRadians(shown.doubleValue())) : shown);
    }

    private Value clamped(BigDecimal number) {
        BigDecimal inside = number;
        if (hints.min().isPresent()) {
            inside = inside.max(limit(hints.min(), RoundingMode.CEILING));
        }
        if (hints.max().isPresent()) {
            inside = inside.min(limit(hints.max(), RoundingMode.FLOOR));
        }
        return toValue(inside);
    }

    private BigDecimal limit(OptionalDouble end, RoundingMode inward) {
        BigDecimal limit = BigDecimal.valueOf(end.getAsDouble());
        return whole ? limit.setScale(0, inward) : limit;
    }

    private Value toValue(BigDecimal number) {
        if (kind == Kind.Scalar.ANY) {
            return Num.parse(number.toString());
        }
        if (kind == Kind.Scalar.FLOAT) {
            return Value.of(Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, number.floatValue())));
        }
        if (kind == Kind.Scalar.DOUBLE) {
            return Value.of(Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, number.doubleValue())));
        }
        long top = kind == Kind.Scalar.BYTE
                ? Byte.MAX_VALUE
                : kind == Kind.Scalar.SHORT
                        ? Short.MAX_VALUE
                        : kind == Kind.Scalar.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
        return Value.of(number.max(BigDecimal.valueOf(-top - 1))
                .min(BigDecimal.valueOf(top))
                .setScale(0, RoundingMode.HALF_UP)
                .longValueExact());
    }

    private double shown(double stored) {
        return radians ? Math.toDegrees(stored) : stored;
    }

    private BigDecimal shownLimit(double stored) {
        return radians ? degrees(stored) : BigDecimal.valueOf(stored);
    }

    private BigDecimal shownDecimal(Value value) {
        BigDecimal stored = decimal(value);
        return stored == null ? BigDecimal.ZERO : radians ? degrees(stored.doubleValue()) : stored;
    }

    /** Rounded to hide the error of the conversion: a quarter turn in a float is 90, not 90.0000025. */
    private BigDecimal degrees(double stored) {
        double degrees = Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, Math.toDegrees(stored)));
        return BigDecimal.valueOf(degrees).round(new MathContext(kind == Kind.Scalar.FLOAT ? 6 : 14));
    }

    private static @Nullable BigDecimal decimal(Value value) {
        try {
            return new BigDecimal(value instanceof Value.Text text ? text.value() : value.toString());
        } catch (NumberFormatException nullOrNotFinite) {
            return null;
        }
    }

    private static String plain(BigDecimal number) {
        BigDecimal bare = number.stripTrailingZeros();
        return Math.abs(bare.scale()) < 20 ? bare.toPlainString() : bare.toString();
    }
}
