package dev.espalier.ecs.internal.level.cells;

import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.internal.mapping.BuiltInCodec;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An unbounded plane of cells. Equal contents are one object, so a cell costs one reference. Not thread-safe. */
@BuiltInCodec(CellRuns.Codec.class)
@StoredName("dev.espalier.ecs.level.Cells")
public final class Cells {
    private static final int MAX_INTERNED = 1 << 16;

    /** Hears of one cell. */
    @FunctionalInterface
    public interface Visitor {
        void visit(int x, int y, CellContent content);
    }

    private final Map<Long, CellChunk> chunks = new HashMap<>();
    private final Map<CellContent, CellContent> interned = new HashMap<>();
    private long hash;
    private int size;
    private long reach;
    private CellBox bounds = CellBox.EMPTY;
    private long boundsHash;

    public Cells() {}

    Cells(Map<Long, CellChunk> filled, long reach) {
        chunks.putAll(filled);
        this.reach = reach;
        for (CellChunk chunk : filled.values()) {
            hash ^= chunk.hash;
            size += chunk.size;
        }
    }

    /** Reads the stored form; throws {@code ValueException} with the run at fault. */
    public static Cells fromValue(Value runs) {
        CellFiller cells = new CellFiller();
        CellRuns.read(runs, (x, y, content) -> {
            if (content != null && !cells.fill(x, y, content)) {
                throw new IllegalArgumentException("the cell " + x + "," + y + " is in an earlier run too");
            }
        });
        return cells.finish();
    }

    /** The canonical stored form. */
    public Value.Struct toValue() {
        return CellRuns.stored(this);
    }

    /** Packs a position into a key. The multiplication spreads keys over a hash table, and is reversible. */
    public static long key(int x, int y) {
        return (((long) x << 32) | (y & 0xffffffffL)) * 0x9e3779b97f4a7c15L;
    }

    static long chunkKey(int x, int y) {
        return key(x >> CellChunk.BITS, y >> CellChunk.BITS);
    }

    public @Nullable CellChunk chunkAt(int x, int y) {
        return chunks.get(chunkKey(x, y));
    }

    public @Nullable CellContent get(int x, int y) {
        CellChunk chunk = chunkAt(x, y);
        return chunk == null ? null : chunk.get(x, y);
    }

    /** Sets a cell, and returns its previous content. */
    public @Nullable CellContent set(int x, int y, @Nullable CellContent content) {
        checkPlace(x, y);
        CellChunk chunk = chunkAt(x, y);
        CellContent old = chunk == null ? null : chunk.get(x, y);
        if (Objects.equals(old, content)) {
            return old;
        }
        if (chunk == null || chunk.shared) {
            chunk = chunk == null ? new CellChunk(x, y) : chunk.copy();
            chunks.put(chunkKey(x, y), chunk);
        }
        boolean boundsHold = boundsHash == hash && (content != null || isWellInside(x, y, x, y));
        hash ^= chunk.hash;
        size -= chunk.size;
        chunk.set(x, y, content == null ? null : intern(content));
        hash ^= chunk.hash;
        size += chunk.size;
        if (chunk.size == 0) {
            chunks.remove(chunkKey(x, y));
        }
        if (boundsHold) {
            bounds = bounds.contains(x, y) ? bounds : bounds.union(CellBox.at(x, y));
            boundsHash = hash;
        }
        return old;
    }

    static void checkPlace(int x, int y) {
        if (!CellBox.ALL.contains(x, y)) {
            throw new IllegalArgumentException("the cell " + x + "," + y + " is over a billion from the origin");
        }
    }

    /** Whether a box keeps clear of the edges of the bounds, so that no change in it can move them. */
    private boolean isWellInside(int left, int top, int right, int bottom) {
        return left > bounds.left() && top > bounds.top() && right < bounds.right() && bottom < bounds.bottom();
    }

    private CellContent intern(CellContent content) {
        if (interned.size() > MAX_INTERNED) {
            interned.clear();
        }
        reach = Math.max(reach, content.reach);
        return Objects.requireNonNullElse(interned.putIfAbsent(content, content), content);
    }

    /** Makes the chunk around a cell the same as in other cells, by sharing it. */
    public void takeChunk(Cells from, int x, int y) {
        int left = x & ~CellChunk.MASK;
        int top = y & ~CellChunk.MASK;
        boolean boundsHold = boundsHash == hash && isWellInside(left, top, left + CellChunk.MASK, top + CellChunk.MASK);
        CellChunk taken = from.chunkAt(x, y);
        CellChunk old = taken == null ? chunks.remove(chunkKey(x, y)) : chunks.put(chunkKey(x, y), taken);
        if (old != null) {
            hash ^= old.hash;
            size -= old.size;
        }
        if (taken != null) {
            taken.shared = true;
            hash ^= taken.hash;
            size += taken.size;
            reach = Math.max(reach, from.reach);
        }
        if (boundsHold) {
            boundsHash = hash;
        }
    }

    /** A copy, in time linear in the chunks, that another thread may read. */
    public Cells copy() {
        Cells copy = new Cells();
        copy.takeChunks(this);
        return copy;
    }

    /** Shares all the chunks of other cells, in place of those that lie there. */
    public void takeChunks(Cells from) {
        from.chunks.values().forEach(chunk -> takeChunk(from, chunk.left, chunk.top));
    }

    /** The number of cells that hold something. */
    public int size() {
        return size;
    }

    /** A hash that depends only on the content and is the same in every process; 0 if there are no cells. */
    public long hash() {
        return hash;
    }

    /** No tile is shifted further than this from its cell. */
    public long reach() {
        return reach;
    }

    /** The chunks that overlap a box, in no order. */
    public List<CellChunk> chunksIn(CellBox box) {
        List<CellChunk> found = new ArrayList<>();
        if (box.area() / (CellChunk.SIDE * CellChunk.SIDE) < chunks.size() / 4) {
            for (int y = box.top() & ~CellChunk.MASK; y <= box.bottom(); y += CellChunk.SIDE) {
                for (int x = box.left() & ~CellChunk.MASK; x <= box.right(); x += CellChunk.SIDE) {
                    CellChunk chunk = chunkAt(x, y);
                    if (chunk != null) {
                        found.add(chunk);
                    }
                }
            }
        } else {
            for (CellChunk chunk : chunks.values()) {
                if (!chunk.box().intersection(box).isEmpty()) {
                    found.add(chunk);
                }
            }
        }
        return found;
    }

    /** The smallest box around the cells that hold something. */
    public CellBox bounds() {
        if (boundsHash != hash) {
            Collection<CellChunk> all = chunks.values();
            CellBox inner = all.stream()
                    .map(CellChunk::box)
                    .reduce(CellBox.EMPTY, CellBox::union)
                    .grown(-1);
            bounds = all.stream()
                    .filter(chunk -> !inner.contains(chunk.box()))
                    .map(Cells::exact)
                    .reduce(CellBox.EMPTY, CellBox::union);
            boundsHash = hash;
        }
        return bounds;
    }

    private static CellBox exact(CellChunk chunk) {
        int columns = 0;
        int rows = 0;
        for (int at = 0; at < CellChunk.SIDE * CellChunk.SIDE; at++) {
            if (chunk.get(at, at >> CellChunk.BITS) != null) {
                columns |= 1 << (at & CellChunk.MASK);
                rows |= 1 << (at >> CellChunk.BITS);
            }
        }
        return new CellBox(
                chunk.left + Integer.numberOfTrailingZeros(columns),
                chunk.top + Integer.numberOfTrailingZeros(rows),
                chunk.left + CellChunk.MASK - Integer.numberOfLeadingZeros(columns),
                chunk.top + CellChunk.MASK - Integer.numberOfLeadingZeros(rows));
    }

    /** Visits the cells row by row, from the top left. */
    public void forEach(Visitor visitor) {
        CellTraversal.rows(this, CellBox.ALL, false, false, visitor);
    }

    /** The runs of the {@code paint} edit that turns these cells into those. */
    public Value.Struct changesTo(Cells other) {
        List<CellChunk> differing = new ArrayList<>();
        for (CellChunk chunk : chunks.values()) {
            CellChunk theirs = other.chunkAt(chunk.left, chunk.top);
            if (theirs == null || theirs.hash != chunk.hash) {
                differing.add(chunk);
            }
        }
        other.chunks.values().stream()
                .filter(chunk -> chunkAt(chunk.left, chunk.top) == null)
                .forEach(differing::add);
        CellRuns.Writer out = new CellRuns.Writer();
        for (List<CellChunk> band : CellTraversal.bands(differing)) {
            for (int y = band.get(0).top; y <= band.get(0).top + CellChunk.MASK; y++) {
                for (CellChunk chunk : band) {
                    CellChunk before = chunkAt(chunk.left, y);
                    CellChunk after = other.chunkAt(chunk.left, y);
                    for (int x = chunk.left; x <= chunk.left + CellChunk.MASK; x++) {
                        CellContent now = after == null ? null : after.get(x, y);
                        if (!Objects.equals(before == null ? null : before.get(x, y), now)) {
                            out.add(x, y, now);
                        }
                    }
                }
            }
        }
        return out.finish().build();
    }
}
