package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.SurrogatePairs;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing array of little-endian numbers, varints and strings. */
final class PackOutput {
    private static final int MAX_SIZE = Integer.MAX_VALUE - 16;
    private static final int MAX_VARINT = 10;
    private static final int BLOCK = 256;

    private byte[] bytes;
    private int size;

    PackOutput(long expected) {
        HeapBudget.charge(expected);
        bytes = new byte[(int) Math.min(expected, MAX_SIZE)];
    }

    int size() {
        return size;
    }

    byte[] toArray() {
        HeapBudget.charge(size);
        return Arrays.copyOf(bytes, size);
    }

    /** Adds this many bytes, and returns a view for filling them, valid until the next call. */
    ByteBuffer take(long length) {
        ensure(length);
        size += (int) length;
        return view(size - (int) length, (int) length);
    }

    ByteBuffer view(int from, int length) {
        return ByteBuffer.wrap(bytes, from, length).slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    void u8(int value) {
        ensure(1);
        bytes[size++] = (byte) value;
    }

    void varint(long value) {
        ensure(MAX_VARINT);
        size = put(bytes, size, value);
    }

    /** Returns the position after the number. */
    private static int put(byte[] bytes, int from, long value) {
        int at = from;
        long rest = value;
        while ((rest & ~0x7fL) != 0) {
            bytes[at++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[at] = (byte) rest;
        return at + 1;
    }

    private static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }

    // The three loops below check for room once a block and keep their position in a local, which is what makes them
    // quick.

    /** Each number without its sign, as a varint. */
    void unsigned(int[] numbers) {
        for (int from = 0; from < numbers.length; from += BLOCK) {
            ensure(BLOCK * MAX_VARINT);
            int at = size;
            for (int i = from, to = Math.min(numbers.length, from + BLOCK); i < to; i++) {
                at = put(bytes, at, Integer.toUnsignedLong(numbers[i]));
            }
            size = at;
        }
    }

    /** Each row as its {@link #signed} distance from the one before, the first from -1. */
    void rows(int[] rows) {
        long previous = -1;
        for (int from = 0; from < rows.length; from += BLOCK) {
            ensure(BLOCK * MAX_VARINT);
            int at = size;
            for (int i = from, to = Math.min(rows.length, from + BLOCK); i < to; i++) {
                at = put(bytes, at, zigzag(rows[i] - previous));
                previous = rows[i];
            }
            size = at;
        }
    }

    /** Each handle's slot as in {@link #rows}, and then its generation. */
    void handles(long[] handles) {
        long previous = -1;
        for (int from = 0; from < handles.length; from += BLOCK) {
            ensure(BLOCK * MAX_VARINT);
            int at = size;
            for (int i = from, to = Math.min(handles.length, from + BLOCK); i < to; i++) {
                long slot = Integer.toUnsignedLong(HandleBits.index(handles[i]));
                at = put(bytes, at, zigzag(slot - previous));
                at = put(bytes, at, Integer.toUnsignedLong(HandleBits.generation(handles[i])));
                previous = slot;
            }
            size = at;
        }
    }

    /** Nothing has been written past the end, so the bytes there are zero already. */
    void zeros(int count) {
        ensure(count);
        size += count;
    }

    void signed(long value) {
        varint(zigzag(value));
    }

    void string(@Nullable String text) {
        if (text == null) {
            u8(0);
        } else if (SurrogatePairs.hasLone(text)) {
            varint(2L * text.length() + 2);
            take(2L * text.length()).asCharBuffer().put(text);
        } else {
            HeapBudget.require(3L * text.length());
            byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
            varint(2L * utf8.length + 1);
            ensure(utf8.length);
            System.arraycopy(utf8, 0, bytes, size, utf8.length);
            size += utf8.length;
        }
    }

    private void ensure(long more) {
        if (size + more > bytes.length) {
            if (size + more > MAX_SIZE) {
                throw new EcsException(EcsException.Reason.TOO_LARGE, "the pack would be larger than 2 GiB");
            }
            int length = (int) Math.min(MAX_SIZE, Math.max(size + more, 2L * bytes.length));
            HeapBudget.require(length);
            HeapBudget.charge(length - bytes.length);
            bytes = Arrays.copyOf(bytes, length);
        }
    }
}
