package dev.espalier.ecs.bulk;

import dev.espalier.ecs.internal.scan.Matcher;
import dev.espalier.ecs.internal.scan.Scan;
import dev.espalier.ecs.internal.storage.Bits;
import dev.espalier.ecs.internal.storage.Slots;
import dev.espalier.ecs.internal.storage.Store;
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
    private final Slots slots;
    private final Matcher matcher;
    private char @Nullable [] offsets;
    private int size;
    private int page;

    Block(Slots slots, Matcher matcher) {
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
        return slots.handle((page << Bits.PAGE_SHIFT) + offset(i));
    }

    int page() {
        return page;
    }

    boolean requires(Store store) {
        return matcher.terms().required().contains(store);
    }

    void visit(Scan scan, Consumer<? super Block> action) {
        for (size = scan.nextRun(); size > 0; size = scan.nextRun()) {
            page = scan.page();
            offsets = Scan.isCounting(scan.offsets()) ? null : scan.offsets();
            if (!scan.isShare()) {
                scan.markWritten(size);
            }
            action.accept(this);
        }
    }
}
