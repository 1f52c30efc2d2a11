package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One field of every component in a {@link ComponentTable}. */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public sealed interface ArchiveColumn {
    /** One cell; null if the field was not saved there. */
    @Nullable
    Value get(int cell);

    /** Booleans, bytes, shorts, chars, ints, the bits of floats, or links. */
    record Ints(Kind.Scalar kind, int[] cells) implements ArchiveColumn {
        @Override
        public Value get(int cell) {
            int bits = cells[cell];
            return switch (kind) {
                case BOOLEAN -> Value.of(bits != 0);
                case CHAR -> Value.of(String.valueOf((char) bits));
                case FLOAT -> Value.of(Float.intBitsToFloat(bits));
                case ENTITY -> ReferenceLinks.ref(bits);
                default -> Value.of(bits);
            };
        }
    }

    /** Longs, or the bits of doubles. */
    record Longs(Kind.Scalar kind, long[] cells) implements ArchiveColumn {
        @Override
        public Value get(int cell) {
            return kind == Kind.Scalar.DOUBLE ? Value.of(Double.longBitsToDouble(cells[cell])) : Value.of(cells[cell]);
        }
    }

    /** A column of any other kind of value. */
    record Values(@Nullable Value[] cells) implements ArchiveColumn {
        @Override
        public @Nullable Value get(int cell) {
            return cells[cell];
        }
    }

    /** The bytes that a cell of this kind takes in a primitive column; 0 if it needs values. */
    static int width(Kind kind) {
        if (!(kind instanceof Kind.Scalar scalar)) {
            return 0;
        }
        return switch (scalar) {
            case BOOLEAN, BYTE -> 1;
            case SHORT, CHAR -> 2;
            case INT, FLOAT, ENTITY -> 4;
            case LONG, DOUBLE -> 8;
            case STRING, UUID, ANY -> 0;
        };
    }

    /** A primitive column if the kind has one and every cell fits it. References must be links in decimal. */
    static ArchiveColumn of(Kind kind, @Nullable Value[] cells) {
        int width = width(kind);
        if (width == 0) {
            return new Values(cells);
        }
        Kind.Scalar scalar = (Kind.Scalar) kind;
        long[] bits = new long[cells.length];
        try {
            for (int i = 0; i < cells.length; i++) {
                Value cell = cells[i];
                if (cell == null) {
                    return new Values(cells);
                }
                bits[i] = bits(scalar, cell);
            }
        } catch (ValueException misfit) {
            return new Values(cells);
        }
        if (width == Long.BYTES) {
            return new Longs(scalar, bits);
        }
        int[] narrow = new int[bits.length];
        Arrays.setAll(narrow, i -> (int) bits[i]);
        return new Ints(scalar, narrow);
    }

    private static long bits(Kind.Scalar kind, Value cell) {
        if (kind == Kind.Scalar.ENTITY && cell instanceof Value.Ref ref) {
            return Integer.parseInt(ref.target());
        }
        return switch (kind) {
            case BOOLEAN -> cell.asBoolean() ? 1 : 0;
            case BYTE ->
                require(cell instanceof Num && cell.asInt() == (byte) cell.asInt(), cell)
                        .asInt();
            case SHORT ->
                require(cell instanceof Num && cell.asInt() == (short) cell.asInt(), cell)
                        .asInt();
            case INT -> require(cell instanceof Num, cell).asInt();
            case CHAR -> require(cell.asText().length() == 1, cell).asText().charAt(0);
            case FLOAT -> Float.floatToRawIntBits(cell.asFloat());
            case DOUBLE -> Double.doubleToRawLongBits(cell.asDouble());
            case LONG -> cell.asLong();
            default -> {
                require(cell.isNull(), cell);
                yield 0;
            }
        };
    }

    private static Value require(boolean fits, Value cell) {
        if (!fits) {
            throw ValueException.expected("a value of the column's kind", cell);
        }
        return cell;
    }
}
