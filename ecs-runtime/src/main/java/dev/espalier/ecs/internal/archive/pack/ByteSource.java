package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.Problems;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ByteSink} wrote, from a part of an array, and trusts none of it. */
final class ByteSource {
    private final byte[] bytes;
    private final int end;
    private final Problems problems;
    private int at;

    ByteSource(byte[] bytes, int from, int end, Problems problems) {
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

    EcsException refuse(EcsException.Reason reason, String message) {
        return problems.fatal(reason, Problems.Position.UNKNOWN, message);
    }

    /** Passes over some bytes, and gives a reader of just those. */
    ByteSource part(long length) {
        int from = skip(length);
        return new ByteSource(bytes, from, at, problems);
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
        long value = varint();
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
        if ((code & 1) == 0) {
            return take(code - 2).asCharBuffer().toString();
        }
        int from = skip(code >>> 1);
        return new String(bytes, from, at - from, StandardCharsets.UTF_8);
    }

    String string() {
        String text = optionalString();
        if (text == null) {
            throw broken("a string is missing");
        }
        return text;
    }
}
