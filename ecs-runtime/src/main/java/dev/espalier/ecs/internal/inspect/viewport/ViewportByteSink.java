package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.reflect.internal.io.HeapBudget;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Collects bytes in pieces, so that the game's thread never clears or copies one large array. */
final class ViewportByteSink {
    static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;
    private static final int LARGEST_PIECE = 1 << 16;

    private final List<ByteBuffer> pieces = new ArrayList<>();
    private ByteBuffer last = ByteBuffer.allocate(0);

    /** Returns a buffer with room for this many more bytes. */
    ByteBuffer room(int bytes) {
        if (last.remaining() < bytes) {
            int size = Math.max(bytes, Math.min(LARGEST_PIECE, last.capacity() * 4 + 1024));
            // Once for the piece, and once for its part of the joined array.
            HeapBudget.charge(2L * size);
            last = ByteBuffer.allocate(size).order(ORDER);
            pieces.add(last);
        }
        return last;
    }

    /** The bytes of these sinks, end to end. */
    static byte[] join(List<ViewportByteSink> sinks) {
        List<ByteBuffer> all =
                sinks.stream().flatMap(sink -> sink.pieces.stream()).toList();
        ByteBuffer out =
                ByteBuffer.allocate(all.stream().mapToInt(ByteBuffer::position).sum());
        all.forEach(piece -> out.put(piece.duplicate().flip()));
        return out.array();
    }
}
