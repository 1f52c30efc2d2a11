package dev.espalier.ecs.internal.scan;

import dev.espalier.ecs.internal.storage.Bits;
import dev.espalier.ecs.internal.storage.Slots;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.ecs.internal.storage.VisitOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a matcher's entities, as <em>runs</em>: offsets that lie on one page. Sorted, reversed and listed
 * passes give runs too, so whoever reads them needs one loop.
 */
public final class Scan {
    private static final char[] WHOLE_PAGE = new char[Bits.PAGE_SIZE];

    static {
        for (int offset = 0; offset < Bits.PAGE_SIZE; offset++) {
            WHOLE_PAGE[offset] = (char) offset;
        }
    }

    private final Slots slots;
    private final char[] buffer = new char[Bits.PAGE_SIZE];
    private final long[] words = new long[Long.SIZE];
    private @Nullable Matcher matcher;
    private @Nullable Runnable onAbandon;
    private @Nullable VisitOrder order;
    private long @Nullable [] listed;
    private boolean reversed;
    private int done;
    private int total;
    private char[] offsets = buffer;
    private int page;

    Scan(Slots slots) {
        this.slots = slots;
    }

    void begin(Matcher what, boolean backwards, long @Nullable [] only, Runnable abandoned) {
        matcher = what;
        reversed = backwards;
        listed = only;
        onAbandon = abandoned;
        order = what.order();
        done = 0;
        total = only != null ? only.length : order != null ? order.size() : what.pageLimit();
        for (Store store : what.read()) {
            store.beginReading();
        }
    }

    void end() {
        for (Store store : matcher().read()) {
            store.endReading();
        }
        matcher = null;
        onAbandon = null;
        order = null;
        listed = null;
    }

    void abandon() {
        Objects.requireNonNull(onAbandon).run();
    }

    Matcher matcher() {
        return Objects.requireNonNull(matcher);
    }

    /** The page of the current run. */
    public int page() {
        return page;
    }

    /** The offsets of the current run. */
    public char[] offsets() {
        return offsets;
    }

    /** Moves to the next run and returns its length, or 0 at the end. */
    public int nextRun() {
        Matcher what = matcher();
        if (listed != null || order != null) {
            return nextListedRun(what);
        }
        while (done < total) {
            page = position();
            done++;
            long summary = what.summary(page);
            int length = summary == 0 ? 0 : fill(what, summary);
            if (length > 0) {
                return length;
            }
        }
        return 0;
    }

    private int position() {
        return reversed ? total - 1 - done : done;
    }

    private int fill(Matcher what, long summary) {
        long common = summary;
        for (long rest = summary; rest != 0; rest &= rest - 1) {
            int index = Long.numberOfTrailingZeros(rest);
            words[index] = what.word((page << 6) + index);
            common &= words[index];
        }
        if (common == -1 && !reversed) {
            offsets = WHOLE_PAGE;
            return Bits.PAGE_SIZE;
        }
        char[] out = buffer;
        int length = 0;
        for (long rest = summary; rest != 0; rest &= rest - 1) {
            int index = Long.numberOfTrailingZeros(rest);
            for (long bits = words[index]; bits != 0; bits &= bits - 1) {
                out[length++] = (char) ((index << 6) + Long.numberOfTrailingZeros(bits));
            }
        }
        for (int low = 0, high = length - 1; reversed && low < high; low++, high--) {
            char swapped = out[low];
            out[low] = out[high];
            out[high] = swapped;
        }
        offsets = out;
        return length;
    }

    private int nextListedRun(Matcher what) {
        offsets = buffer;
        int length = 0;
        for (; done < total && length < buffer.length; done++) {
            int slot = listedSlot(position());
            if (slot >= 0 && what.matches(slot)) {
                if (length > 0 && slot >>> Bits.PAGE_SHIFT != page) {
                    break;
                }
                page = slot >>> Bits.PAGE_SHIFT;
                buffer[length++] = (char) (slot & Bits.PAGE_MASK);
            }
        }
        return length;
    }

    private int listedSlot(int position) {
        if (listed == null) {
            return Objects.requireNonNull(order).slot(position);
        }
        return slots.isAlive(listed[position]) ? (int) listed[position] : -1;
    }
}
