package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.reflect.internal.io.ResourceLimit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads what {@link PackOutput} wrote, from a part of an array, and validates all of it. */
final class PackInput {
    /** An even number, so that a block never splits a pair. */
    private static final int BLOCK = 512;

    private final byte[] bytes;
    private final int end;
    private final ProblemCollector problems;
    private final int longest = ResourceLimit.STRING_LENGTH.value();
    private int at;
    private long[] block = {};

    PackInput(byte[] bytes, int from, int end, ProblemCollector problems) {
        this.bytes = bytes;
        this.at = from;
        this.end = end;
        this.problems = problems;
    }

    boolean hasMore() {
        return at < end;
    }

    EcsException broken(String what) {
        return refuse(EcsException.Reason.BAD_ARCHIVE, "the pack is broken near byte " + at + ": " + what);
    }

    EcsException tooLarge(String refusal) {
        return refuse(EcsException.Reason.TOO_LARGE, "near byte " + at + ", " + refusal);
    }

    EcsException refuse(EcsException.Reason reason, String message) {
        return problems.fatal(reason, ProblemCollector.Position.UNKNOWN, message);
    }

    /** Skips some bytes, and returns a reader for only those. */
    PackInput part(long length) {
        int from = skip(length);
        return new PackInput(bytes, from, at, problems);
    }

    ByteBuffer take(long length) {
        int from = skip(length);
        return ByteBuffer.wrap(bytes, from, at - from).slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    private int skip(long length) {
        require(length);
        at += (int) length;
        return at - (int) length;
    }

    /** Checks that this many bytes are left, before anything is allocated for them. */
    void require(long length) {
        if (length < 0 || length > end - at) {
            throw broken("a section ends too soon");
        }
    }

    int u8() {
        return bytes[skip(1)] & 0xff;
    }

    long varint() {
        return at < end && bytes[at] >= 0 ? bytes[at++] : longVarint();
    }

    /** Skips at most this many bytes of this value, and returns how many it skipped. */
    int repeats(int value, int most) {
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
    long[] varints(int wanted) {
        int count = Math.min(wanted, BLOCK);
        block = block.length == count ? block : new long[count];
        long[] numbers = block;
        int high = count <= end - at ? 0 : -1;
        // Most blocks hold only numbers of one byte, and this loop has no branch to mispredict.
        for (int i = 0, from = at, most = high == 0 ? count : 0; i < most; i++) {
            numbers[i] = bytes[from + i];
            high |= bytes[from + i];
        }
        if (high >= 0) {
            at += count;
        } else {
            Arrays.setAll(numbers, i -> varint());
        }
        return numbers;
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

    long signed() {
        return signed(varint());
    }

    static long signed(long value) {
        return (value >>> 1) ^ -(value & 1);
    }

    /** A number from 0 up to {@code max}. */
    int upTo(long max, String what) {
        return within(varint(), max, what);
    }

    int within(long value, long max, String what) {
        if (value < 0 || value > max) {
            throw broken(what + " is out of range");
        }
        return (int) value;
    }

    /** The number of things that follow, each of a byte or more. */
    int count() {
        long count = varint();
        require(count);
        return (int) count;
    }

    @Nullable
    String optionalString() {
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

    String string() {
        String text = optionalString();
        if (text == null) {
            throw broken("a string is missing");
        }
        return text;
    }
}
