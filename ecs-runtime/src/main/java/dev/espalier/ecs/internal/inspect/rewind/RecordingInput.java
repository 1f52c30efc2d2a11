package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads what {@link RecordingOutput} wrote, and validates all of it. */
final class RecordingInput {
    private final byte[] bytes;
    private final int end;
    private final String what;
    private int at;
    private long bits;
    private int bitCount;

    /** {@code what} names these bytes at the start of an error message. */
    RecordingInput(byte[] bytes, int from, int end, String what) {
        this.bytes = bytes;
        this.at = from;
        this.end = end;
        this.what = what;
    }

    EcsException broken(String fault) {
        return new EcsException(EcsException.Reason.BAD_ARCHIVE, what + " is broken near byte " + at + ": " + fault);
    }

    EcsException tooLarge(String refusal) {
        return new EcsException(EcsException.Reason.TOO_LARGE, what + " is too large near byte " + at + ": " + refusal);
    }

    void require(boolean holds, String fault) {
        if (!holds) {
            throw broken(fault);
        }
    }

    void requireEnd() {
        require(at == end, "it is longer than its content");
    }

    int u8() {
        require(at < end, "it ends too soon");
        return bytes[at++] & 0xff;
    }

    /** A varint that is not negative. */
    long varint() {
        long value = 0;
        int next = 0x80;
        for (int shift = 0; next >= 0x80; shift += 7) {
            require(shift < Long.SIZE - 1, "a number is too long");
            next = u8();
            value |= (next & 0x7fL) << shift;
        }
        return value;
    }

    int upTo(long max, String name) {
        long value = varint();
        if (value > max) {
            throw broken(name + " is out of range");
        }
        return (int) value;
    }

    /** The number of things that follow, each of a byte or more. */
    int count() {
        long count = varint();
        require(count <= end - at, "it ends too soon");
        return (int) count;
    }

    byte[] block() {
        int length = count();
        at += length;
        return Arrays.copyOfRange(bytes, at - length, at);
    }

    String string() {
        return new String(block(), StandardCharsets.UTF_8);
    }

    int bits(int width) {
        for (; bitCount < width; bitCount += Byte.SIZE) {
            bits |= (long) u8() << bitCount;
        }
        int value = (int) (bits & ((1L << width) - 1));
        bits >>>= width;
        bitCount -= width;
        return value;
    }

    void align() {
        bits = 0;
        bitCount = 0;
    }
}
