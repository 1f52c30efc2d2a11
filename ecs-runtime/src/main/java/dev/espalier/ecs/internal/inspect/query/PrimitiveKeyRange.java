package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.PrimitiveFieldReader;
import dev.espalier.reflect.schema.Kind;
import org.jspecify.annotations.Nullable;

/**
 * A test on a primitive field, as the range of keys from {@link PrimitiveFieldReader} that pass it.
 *
 * @param outside whether the keys outside the range pass instead
 */
record PrimitiveKeyRange(long least, long most, boolean outside) {
    /** Takes a test that {@link FieldComparisons} has accepted. Returns null if keys cannot decide it. */
    static @Nullable PrimitiveKeyRange of(Kind kind, QueryOperator operator, QueryLiteral literal) {
        if (kind == Kind.Scalar.BOOLEAN && literal.isBoolean()) {
            long key = literal.isWord("true") ? 1 : 0;
            return around(operator, key, key, 1);
        }
        if (!literal.isNumber()) {
            return null;
        }
        String text = literal.text();
        if (kind == Kind.Scalar.FLOAT || kind == Kind.Scalar.DOUBLE) {
            double number = kind == Kind.Scalar.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
            return Double.isNaN(number) && !operator.isEquality()
                    ? null
                    : around(
                            operator,
                            PrimitiveFieldReader.key(number == 0 ? -0.0 : number),
                            PrimitiveFieldReader.key(number == 0 ? 0.0 : number),
                            PrimitiveFieldReader.key(Double.POSITIVE_INFINITY));
        }
        return NumberComparisons.isLong(kind, text)
                ? around(operator, Long.parseLong(text), Long.parseLong(text), Long.MAX_VALUE)
                : null;
    }

    /** The keys from {@code first} to {@code last} equal the literal, and none above {@code top} is greater. */
    private static @Nullable PrimitiveKeyRange around(QueryOperator operator, long first, long last, long top) {
        return switch (operator) {
            case EQUAL -> new PrimitiveKeyRange(first, last, false);
            case NOT_EQUAL -> new PrimitiveKeyRange(first, last, true);
            case LESS -> new PrimitiveKeyRange(Long.MIN_VALUE, first - 1, false);
            case AT_MOST -> new PrimitiveKeyRange(Long.MIN_VALUE, last, false);
            case GREATER -> new PrimitiveKeyRange(last + 1, top, false);
            case AT_LEAST -> new PrimitiveKeyRange(first, top, false);
            case CONTAINS -> null;
        };
    }

    /** A counted loop is several times faster than one over bits, and most blocks of a rare match end here. */
    private boolean anyInside(long[] keys, int count) {
        for (int i = 0; i < count; i++) {
            if (keys[i] <= most && keys[i] >= least) {
                return true;
            }
        }
        return false;
    }

    /** Returns the slots whose keys pass, among those that were read. */
    long passing(long[] keys, long read) {
        if (!anyInside(keys, Long.bitCount(read))) {
            return outside ? read : 0;
        }
        long inside = 0;
        int next = 0;
        for (long rest = read; rest != 0; rest &= rest - 1) {
            long key = keys[next++];
            inside |= key >= least && key <= most ? Long.lowestOneBit(rest) : 0;
        }
        return outside ? read & ~inside : inside;
    }
}
