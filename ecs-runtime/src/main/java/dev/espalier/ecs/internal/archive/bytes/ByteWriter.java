package dev.espalier.ecs.internal.archive.bytes;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.SurrogatePairs;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes little-endian numbers, varints, runs of bits and strings. It collects them in pieces that never move, so that
 * the game's thread need not clear or copy one large array. Only {@link #toArray} makes one.
 */
public final class ByteWriter {
    private static final int MAX_SIZE = Integer.MAX_VALUE - 16;
    private static final int LARGEST_PIECE = 1 << 16;
    private static final int MAX_VARINT = 10;
    private static final int BLOCK = 256;

    private final List<ByteBuffer> pieces = new ArrayList<>();
    private long bytesInPieces;
    private ByteBuffer last = ByteBuffer.allocate(0);
    private long bits;
    private int bitCount;

    public long size() {
        return bytesInPieces + last.position();
    }

    public byte[] toArray() {
        endPiece();
        requireRoom(0);
        HeapBudget.charge(size());
        ByteBuffer all = ByteBuffer.allocate((int) size());
        for (ByteBuffer piece : pieces) {
            all.put(piece.duplicate());
        }
        return all.array();
    }

    /** Adds this many zeros, and returns a view through which they can be overwritten until {@link #toArray}. */
    public ByteBuffer take(long length) {
        int from = room(length).position();
        last.position(from + (int) length);
        return last.slice(from, (int) length).order(ByteOrder.LITTLE_ENDIAN);
    }

    public void zeros(int count) {
        room(count).position(last.position() + count);
    }

    /** Adds an array without copying it, so it must not change until {@link #toArray}. */
    public void append(byte[] bytes) {
        endPiece();
        pieces.add(ByteBuffer.wrap(bytes));
        bytesInPieces += bytes.length;
    }

    /** Adds what another writer holds, without copying it. */
    public void append(ByteWriter other) {
        endPiece();
        other.endPiece();
        pieces.addAll(other.pieces);
        bytesInPieces += other.bytesInPieces;
    }

    public ByteWriter u8(int value) {
        room(1).put((byte) value);
        return this;
    }

    public ByteWriter int32(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    public ByteWriter int64(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    public ByteWriter float32(float value) {
        room(Float.BYTES).putFloat(value);
        return this;
    }

    public ByteWriter float64(double value) {
        room(Double.BYTES).putDouble(value);
        return this;
    }

    public ByteWriter flag(boolean set) {
        return u8(set ? 1 : 0);
    }

    public void varint(long value) {
        room(MAX_VARINT);
        moveTo(put(last.array(), position(), value));
    }

    public void signed(long value) {
        varint(zigzag(value));
    }

    private static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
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

    // For speed, the three loops below check for room once a block and keep their position in a local.

    /** Each number without its sign, as a varint. */
    public void unsigned(int[] numbers) {
        for (int from = 0; from < numbers.length; from += BLOCK) {
            byte[] bytes = room(BLOCK * MAX_VARINT).array();
            int at = position();
            for (int i = from, to = Math.min(numbers.length, from + BLOCK); i < to; i++) {
                at = put(bytes, at, Integer.toUnsignedLong(numbers[i]));
            }
            moveTo(at);
        }
    }

    /** Each row as its {@link #signed} distance from the one before, the first from -1. */
    public void rows(int[] rows) {
        long previous = -1;
        for (int from = 0; from < rows.length; from += BLOCK) {
            byte[] bytes = room(BLOCK * MAX_VARINT).array();
            int at = position();
            for (int i = from, to = Math.min(rows.length, from + BLOCK); i < to; i++) {
                at = put(bytes, at, zigzag(rows[i] - previous));
                previous = rows[i];
            }
            moveTo(at);
        }
    }

    /** Each handle's slot as in {@link #rows}, and then its generation. */
    public void handles(long[] handles) {
        long previous = -1;
        for (int from = 0; from < handles.length; from += BLOCK) {
            byte[] bytes = room(BLOCK * MAX_VARINT).array();
            int at = position();
            for (int i = from, to = Math.min(handles.length, from + BLOCK); i < to; i++) {
                long slot = Integer.toUnsignedLong(HandleBits.index(handles[i]));
                at = put(bytes, at, zigzag(slot - previous));
                at = put(bytes, at, Integer.toUnsignedLong(HandleBits.generation(handles[i])));
                previous = slot;
            }
            moveTo(at);
        }
    }

    /** Adds a number that fits in {@code width} bits, at most 32, lowest first. End a run with {@link #align}. */
    public void bits(int value, int width) {
        bits |= Integer.toUnsignedLong(value) << bitCount;
        for (bitCount += width; bitCount >= Byte.SIZE; bitCount -= Byte.SIZE) {
            u8((int) bits);
            bits >>>= Byte.SIZE;
        }
    }

    public void align() {
        bits(0, -bitCount & (Byte.SIZE - 1));
    }

    /** The length in bytes, then UTF-8. */
    public void utf8(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        varint(utf8.length);
        room(utf8.length).put(utf8);
    }

    /** Unlike {@link #utf8}, it keeps a null and half of a surrogate pair. */
    public void string(@Nullable String text) {
        if (text == null) {
            u8(0);
        } else if (SurrogatePairs.hasLone(text)) {
            varint(2L * text.length() + 2);
            take(2L * text.length()).asCharBuffer().put(text);
        } else {
            HeapBudget.require(3L * text.length());
            byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
            varint(2L * utf8.length + 1);
            room(utf8.length).put(utf8);
        }
    }

    /** The position in the last piece's array. */
    private int position() {
        return last.arrayOffset() + last.position();
    }

    private void moveTo(int position) {
        last.position(position - last.arrayOffset());
    }

    private ByteBuffer room(long bytes) {
        if (last.remaining() < bytes) {
            startPiece(bytes);
        }
        return last;
    }

    private void startPiece(long bytes) {
        endPiece();
        requireRoom(bytes);
        int length = (int) Math.max(bytes, Math.min(LARGEST_PIECE, 2 * size() + 1024));
        HeapBudget.charge(length);
        last = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private void endPiece() {
        pieces.add(last.slice(0, last.position()));
        bytesInPieces += last.position();
        last = last.slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    private void requireRoom(long bytes) {
        if (size() + bytes > MAX_SIZE) {
            throw new EcsException(EcsException.Reason.TOO_LARGE, "the data would be larger than 2 GiB");
        }
    }
}
