package dev.espalier.ecs.internal.inspect.rewind;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** What the game's window showed at each tick from {@code first} to {@code last}, as a PNG image. */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public record RecordedPicture(long first, long last, byte[] png) {
    /** This record, its array's header and its place in a list. */
    private static final int OVERHEAD = 64;

    /** A reader allocates four bytes for each pixel that the header claims. */
    private static final long MAX_PIXELS = 4096 * 4096;

    /** The signature, and the length and name of the header. */
    private static final byte[] START = HexFormat.of().parseHex("89504e470d0a1a0a0000000d49484452");

    long heapBytes() {
        return (long) png.length + OVERHEAD;
    }

    /** Whether the bytes start as a PNG image does that has a sensible size. */
    static boolean isImage(byte[] png) {
        if (png.length < START.length + 2 * Integer.BYTES
                || !Arrays.equals(png, 0, START.length, START, 0, START.length)) {
            return false;
        }
        ByteBuffer header = ByteBuffer.wrap(png).position(START.length);
        long width = header.getInt();
        long height = header.getInt();
        return width > 0 && height > 0 && width * height <= MAX_PIXELS;
    }

    /** The picture of a tick, or else the nearest to it, among some that are in order. */
    static Optional<RecordedPicture> nearest(List<RecordedPicture> pictures, long tick) {
        return pictures.stream().min(Comparator.comparingLong(picture -> picture.distanceTo(tick)));
    }

    /** 0 if it shows this tick. */
    public long distanceTo(long tick) {
        return Math.max(0, Math.max(first - tick, tick - last));
    }
}
