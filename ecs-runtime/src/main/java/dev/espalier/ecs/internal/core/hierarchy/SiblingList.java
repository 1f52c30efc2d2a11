package dev.espalier.ecs.internal.core.hierarchy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** An ordered list of slots in chunks, so that inserting, removing and paging stay cheap at a million. */
final class SiblingList {
    private static final int CHUNK = 512;

    /** A run of the list. Each member remembers its chunk, which makes finding it a short search. */
    static final class Chunk {
        private int[] slots = new int[2];
        private int size;

        private int find(int slot) {
            int at = size - 1;
            while (slots[at] != slot) {
                at--;
            }
            return at;
        }
    }

    private final List<Chunk> chunks = new ArrayList<>(1);
    private int size;

    int size() {
        return size;
    }

    /** Inserts a slot, and gives {@code placed} its chunk and that of each slot that moved. */
    void insert(int index, int slot, ObjIntConsumer<Chunk> placed) {
        int at = chunks.size() - 1;
        int offset;
        if (index == size) {
            if (at < 0 || chunks.get(at).size == CHUNK) {
                chunks.add(new Chunk());
                at++;
            }
            offset = chunks.get(at).size;
        } else {
            for (at = 0, offset = index; offset >= chunks.get(at).size; at++) {
                offset -= chunks.get(at).size;
            }
        }
        Chunk chunk = chunks.get(at);
        if (chunk.size == CHUNK) {
            split(at, placed);
            insert(index, slot, placed);
            return;
        }
        if (chunk.size == chunk.slots.length) {
            chunk.slots = Arrays.copyOf(chunk.slots, chunk.size * 2);
        }
        System.arraycopy(chunk.slots, offset, chunk.slots, offset + 1, chunk.size - offset);
        chunk.slots[offset] = slot;
        chunk.size++;
        size++;
        placed.accept(chunk, slot);
    }

    private void split(int at, ObjIntConsumer<Chunk> placed) {
        Chunk lower = chunks.get(at);
        Chunk upper = new Chunk();
        upper.slots = Arrays.copyOfRange(lower.slots, CHUNK / 2, CHUNK);
        upper.size = CHUNK / 2;
        lower.size = CHUNK / 2;
        chunks.add(at + 1, upper);
        for (int slot : upper.slots) {
            placed.accept(upper, slot);
        }
    }

    void remove(Chunk chunk, int slot) {
        int offset = chunk.find(slot);
        System.arraycopy(chunk.slots, offset + 1, chunk.slots, offset, --chunk.size - offset);
        size--;
        if (chunk.size == 0) {
            chunks.remove(chunk);
        }
    }

    int indexOf(Chunk chunk, int slot) {
        if (chunks.get(chunks.size() - 1) == chunk) {
            return size - chunk.size + chunk.find(slot);
        }
        int before = 0;
        for (int at = 0; chunks.get(at) != chunk; at++) {
            before += chunks.get(at).size;
        }
        return before + chunk.find(slot);
    }

    /** Fills the start of {@code out} from this index on, as far as either goes, and returns how many it wrote. */
    int copy(int from, int[] out) {
        int skip = from;
        int written = 0;
        for (int at = 0; at < chunks.size() && written < out.length; at++) {
            Chunk chunk = chunks.get(at);
            int count = Math.min(chunk.size - skip, out.length - written);
            if (count > 0) {
                System.arraycopy(chunk.slots, skip, out, written, count);
                written += count;
            }
            skip = Math.max(0, skip - chunk.size);
        }
        return written;
    }
}
