package dev.espalier.ecs.bulk;

import dev.espalier.ecs.internal.core.scan.ViewMatcher;
import dev.espalier.ecs.internal.core.scan.ViewScan;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Up to 4,096 of a view's entities that share their column arrays; valid only during the call that hands it over.
 *
 * <pre>{@code
 * float[] xs = x.in(block), dxs = dx.in(block);
 * for (int i = 0; i < block.size(); i++) {
 *     int at = block.offset(i);
 *     xs[at] += dxs[at];
 * }
 * }</pre>
 *
 * <p>Where the entities have no gaps between them, the JIT turns that loop into vector instructions.
 */
public final class Block {
    private final SlotAllocator slots;
    private final ViewMatcher matcher;
    private char @Nullable [] offsets;
    private int size;
    private int page;

    Block(SlotAllocator slots, ViewMatcher matcher) {
        this.slots = slots;
        this.matcher = matcher;
    }

    public int size() {
        return size;
    }

    /** Where the block's {@code i}th entity is in each of its arrays. */
    public int offset(int i) {
        char[] gapped = offsets;
        return gapped == null ? i : gapped[i];
    }

    /** The {@link dev.espalier.ecs.Entity#bits()} of the block's {@code i}th entity. */
    public long bits(int i) {
        return slots.handle((page << SlotBitmap.PAGE_SHIFT) + offset(i));
    }

    int page() {
        return page;
    }

    boolean requires(ComponentStore store) {
        return matcher.terms().required().contains(store);
    }

    void visit(ViewScan scan, Consumer<? super Block> action) {
        for (size = scan.nextRun(); size > 0; size = scan.nextRun()) {
            page = scan.page();
            offsets = ViewScan.isCounting(scan.offsets()) ? null : scan.offsets();
            if (!scan.isShare()) {
                scan.markWritten(size);
            }
            action.accept(this);
        }
    }
}
