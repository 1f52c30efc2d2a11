package dev.espalier.ecs.internal.inspect.rewind;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes the bytes of a frame: whole bytes, varints, strings and runs of bits. */
final class RecordingOutput {
    private byte[] bytes = {};
    private int size;
    private long bits;
    private int bitCount;
    private int version = 1;

    /** The oldest version of the file whose readers understand all that was written. */
    int version() {
        return version;
    }

    void requireVersion(int needed) {
        version = Math.max(version, needed);
    }

    /** Returns what was written, and starts again. */
    byte[] drain() {
        byte[] written = Arrays.copyOf(bytes, size);
        size = 0;
        return written;
    }

    void u8(int value) {
        ensureCapacity(1);
        bytes[size++] = (byte) value;
    }

    void varint(long value) {
        long rest = value;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            u8((int) rest | 0x80);
        }
        u8((int) rest);
    }

    void bytes(byte[] more) {
        ensureCapacity(more.length);
        System.arraycopy(more, 0, bytes, size, more.length);
        size += more.length;
    }

    void string(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        varint(utf8.length);
        bytes(utf8);
    }

    /** Adds a number that fits in {@code width} bits, at most 32, lowest first. End a run with {@link #align}. */
    void bits(int value, int width) {
        bits |= Integer.toUnsignedLong(value) << bitCount;
        for (bitCount += width; bitCount >= Byte.SIZE; bitCount -= Byte.SIZE) {
            u8((int) bits);
            bits >>>= Byte.SIZE;
        }
    }

    void align() {
        bits(0, -bitCount & (Byte.SIZE - 1));
    }

    private void ensureCapacity(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.addExact(size, Math.max(more, Math.min(size + 64, 1 << 28))));
        }
    }
}
