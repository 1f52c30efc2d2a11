package dev.espalier.ecs.internal.archive.bytes;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.io.ResourceLimit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ByteWriter} wrote, from a part of an array, and validates all of it. */
public final class ByteReader {
    /** An even number, so that a block never splits a pair. */
    private static final int BLOCK = 512;

    private final byte[] bytes;
    private final ByteBuffer numbers;
    private final int end;
    private final String subject;
    private final Refusals refusals;
    private final int longest = ResourceLimit.STRING_LENGTH.value();
    private int at;
    private long[] block = {};
    private long bits;
    private int bitCount;

    /** Makes the exception for a fault in the bytes. */
    @FunctionalInterface
    public interface Refusals {
        EcsException of(EcsException.Reason reason, String message);
    }

    /** {@code subject} names these bytes at the start of an error message. */
    public ByteReader(byte[] bytes, String subject) {
        this(bytes, 0, bytes.length, subject, EcsException::new);
    }

    ByteReader(byte[] bytes, int from, int end, String subject, Refusals refusals) {
        this.bytes = bytes;
        numbers = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        this.at = from;
        this.end = end;
        this.subject = subject;
        this.refusals = refusals;
    }

    public boolean hasMore() {
        return at < end;
    }

    public EcsException broken(String fault) {
        return refusals.of(EcsException.Reason.BAD_ARCHIVE, subject + " is broken near byte " + at + ": " + fault);
    }

    public EcsException tooLarge(String refusal) {
        return refusals.of(EcsException.Reason.TOO_LARGE, subject + " is too large near byte " + at + ": " + refusal);
    }

    public void require(boolean holds, String fault) {
        if (!holds) {
            throw broken(fault);
        }
    }

    public void requireEnd() {
        require(at == end, "it is longer than its content");
    }

    /** Skips some bytes, and returns a reader for only those. */
    public ByteReader part(long length) {
        int from = skip(length);
        return new ByteReader(bytes, from, at, subject, refusals);
    }

    public ByteBuffer take(long length) {
        int from = skip(length);
        return numbers.slice(from, at - from).order(ByteOrder.LITTLE_ENDIAN);
    }

    private int skip(long length) {
        requireBytes(length);
        at += (int) length;
        return at - (int) length;
    }

    /** Checks that this many bytes are left, before anything is allocated for them. */
    public void requireBytes(long length) {
        require(length >= 0 && length <= end - at, "it ends too soon");
    }

    public int u8() {
        return bytes[skip(1)] & 0xff;
    }

    public int int32() {
        return numbers.getInt(skip(Integer.BYTES));
    }

    public long int64() {
        return numbers.getLong(skip(Long.BYTES));
    }

    public float float32() {
        return numbers.getFloat(skip(Float.BYTES));
    }

    public double float64() {
        return numbers.getDouble(skip(Double.BYTES));
    }

    public boolean flag() {
        return u8() != 0;
    }

    public long varint() {
        return at < end && bytes[at] >= 0 ? bytes[at++] : longVarint();
    }

    /** Skips at most this many bytes of this value, and returns how many it skipped. */
    public int repeats(int value, int most) {
        int limit = at + Math.min(most, end - at);
        if (at == limit || bytes[at] != value) {
            return 0;
        }
        // Comparing the bytes with themselves one further on is vectorised.
        int alike = Arrays.mismatch(bytes, at, limit - 1, bytes, at + 1, limit);
        int passed = alike < 0 ? limit - at : alike + 1;
        at += passed;
        return passed;
    }

    /** The next varints, as many as asked for or a block of them if that is fewer. Valid until the next call. */
    public long[] varints(int wanted) {
        int count = Math.min(wanted, BLOCK);
        block = block.length == count ? block : new long[count];
        long[] values = block;
        int high = count <= end - at ? 0 : -1;
        // Most blocks hold only numbers of one byte, and this loop has no branch to mispredict.
        for (int i = 0, from = at, most = high == 0 ? count : 0; i < most; i++) {
            values[i] = bytes[from + i];
            high |= bytes[from + i];
        }
        if (high >= 0) {
            at += count;
        } else {
            Arrays.setAll(values, i -> varint());
        }
        return values;
    }

    private long longVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = u8();
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw broken("a number has no end");
    }

    public long signed() {
        return signed(varint());
    }

    public static long signed(long value) {
        return (value >>> 1) ^ -(value & 1);
    }

    /** A number from 0 up to {@code max}. */
    public int upTo(long max, String what) {
        return within(varint(), max, what);
    }

    public int within(long value, long max, String what) {
        if (value < 0 || value > max) {
            throw broken(what + " is out of range");
        }
        return (int) value;
    }

    /** The number of things that follow, each of a byte or more. */
    public int count() {
        long count = varint();
        requireBytes(count);
        return (int) count;
    }

    public int bits(int width) {
        for (; bitCount < width; bitCount += Byte.SIZE) {
            bits |= (long) u8() << bitCount;
        }
        int value = (int) (bits & ((1L << width) - 1));
        bits >>>= width;
        bitCount -= width;
        return value;
    }

    public void align() {
        bits = 0;
        bitCount = 0;
    }

    /** A length, and then that many bytes. */
    public byte[] bytes() {
        int from = skip(varint());
        return Arrays.copyOfRange(bytes, from, at);
    }

    public String utf8() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }

    public @Nullable String optionalString() {
        long code = varint();
        if (code == 0) {
            return null;
        }
        String text;
        if ((code & 1) == 0) {
            text = take(code - 2).asCharBuffer().toString();
        } else {
            int from = skip(code >>> 1);
            text = new String(bytes, from, at - from, StandardCharsets.UTF_8);
        }
        if (text.length() > longest) {
            throw tooLarge(ResourceLimit.STRING_LENGTH.refusal("a string"));
        }
        return text;
    }

    public String string() {
        String text = optionalString();
        if (text == null) {
            throw broken("a string is missing");
        }
        return text;
    }
}
