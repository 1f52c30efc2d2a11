package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.Surrogates;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing array of little-endian numbers, varints and strings. */
final class ByteSink {
    private static final int MAX_SIZE = Integer.MAX_VALUE - 16;
    private static final int MAX_VARINT = 10;

    private byte[] bytes;
    private int size;

    ByteSink(long expected) {
        bytes = new byte[(int) Math.min(expected, MAX_SIZE)];
    }

    int size() {
        return size;
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Adds this many bytes, and gives a view to fill them through before the next call. */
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
        long rest = value;
        while ((rest & ~0x7fL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
    }

    void signed(long value) {
        varint((value << 1) ^ (value >> 63));
    }

    void string(@Nullable String text) {
        if (text == null) {
            u8(0);
        } else if (Surrogates.hasLone(text)) {
            varint(2L * text.length() + 2);
            take(2L * text.length()).asCharBuffer().put(text);
        } else {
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
            bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_SIZE, Math.max(size + more, 2L * bytes.length)));
        }
    }
}
