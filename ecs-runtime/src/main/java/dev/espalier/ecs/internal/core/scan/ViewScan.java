package dev.espalier.ecs.internal.core.scan;

import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import dev.espalier.ecs.internal.core.storage.VisitOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a matcher's entities, as <em>runs</em>: offsets that lie on one page. Sorted, reversed and listed
 * passes give runs too, so a caller needs only one loop.
 */
public final class ViewScan {
    /** The order of a pass. */
    public enum Order {
        FORWARD,
        BACKWARD,
        /** Slot order even where a pool is sorted, which gives the longest runs. */
        BY_SLOT
    }

    /** What reads a pass. */
    public interface Reader {
        /** Closes the pass. */
        void abandon();

        /** How many entities of the current run have been handed out, the one that it is at included. */
        default int handedOut() {
            return 0;
        }

        /** Ends the current run after those. */
        default void cutRun() {}
    }

    private static final char[] COUNTING = new char[SlotBitmap.PAGE_SIZE];

    static {
        for (int offset = 0; offset < SlotBitmap.PAGE_SIZE; offset++) {
            COUNTING[offset] = (char) offset;
        }
    }

    private final SlotAllocator slots;
    private final char[] buffer = new char[SlotBitmap.PAGE_SIZE];
    private final long[] words = new long[Long.SIZE];
    private final long[] inRun = new long[Long.SIZE];
    private @Nullable ViewMatcher matcher;
    private @Nullable Reader reader;
    private @Nullable VisitOrder order;
    private long @Nullable [] listed;
    private long @Nullable [] share;
    private int shareFrom;
    private int shareTo;
    private boolean reversed;
    private long cacheVersion = -1;
    private int done;
    private int total;
    private char[] offsets = buffer;
    private int page;
    private int runLength;
    private boolean locks;

    /** The entities that were created during the pass. */
    private final SlotBitmap newcomers = new SlotBitmap();

    private boolean hasNewcomers;

    /** Whether any entity has gained or lost a component during the pass. */
    private boolean disturbed;

    /** Where the rest of a run that was cut short begins in its offsets, or -1. */
    private int cutAt = -1;

    ViewScan(SlotAllocator slots) {
        this.slots = slots;
    }

    /**
     * A pass over a share of the matches, for another thread. It locks nothing, and reads nothing but the words.
     *
     * @param from the share's first slot
     * @param to the slot after its last
     */
    public static ViewScan ofShare(SlotAllocator slots, ViewMatcher matcher, long[] words, int from, int to) {
        ViewScan scan = new ViewScan(slots);
        scan.matcher = matcher;
        scan.share = words;
        scan.shareFrom = from;
        scan.shareTo = to;
        scan.done = from >>> SlotBitmap.PAGE_SHIFT;
        scan.total = (to + SlotBitmap.PAGE_MASK) >>> SlotBitmap.PAGE_SHIFT;
        return scan;
    }

    void begin(ViewMatcher what, Order way, long @Nullable [] only, Reader by) {
        what.prepare();
        matcher = what;
        reversed = way == Order.BACKWARD;
        listed = only;
        reader = by;
        locks = way == Order.BY_SLOT;
        runLength = 0;
        order = way == Order.BY_SLOT ? null : what.order();
        done = 0;
        total = only != null ? only.length : order != null ? order.size() : what.pageLimit();
        long version = (only != null || order != null || reversed) ? -1 : what.version();
        cacheVersion = what.cache.begin(version, total) ? version : -1;
    }

    void end() {
        matcher().cache.end();
        for (int slot = hasNewcomers ? newcomers.next(0) : -1; slot >= 0; slot = newcomers.next(slot + 1)) {
            newcomers.clear(slot);
        }
        hasNewcomers = false;
        disturbed = false;
        cutAt = -1;
        matcher = null;
        reader = null;
        order = null;
        listed = null;
    }

    void abandon() {
        Objects.requireNonNull(reader).abandon();
    }

    /** Whether it hands out whole runs, to blocks or to other threads. */
    boolean locks() {
        return locks;
    }

    void exclude(int slot) {
        newcomers.set(slot);
        hasNewcomers = true;
    }

    /** Whether the pass is at this entity, or has seen it created. */
    boolean owns(int slot) {
        int handed = Objects.requireNonNull(reader).handedOut();
        return (handed > 0 && slotAt(handed - 1) == slot) || (hasNewcomers && newcomers.get(slot));
    }

    private int slotAt(int position) {
        return (page << SlotBitmap.PAGE_SHIFT) + offsets[position];
    }

    /** Gets ready for a change to an entity. One that only another pass owns may lie ahead in this one. */
    void changing(int slot) {
        disturbed = true;
        if (owns(slot)) {
            return;
        }
        cacheVersion = -1;
        Reader by = Objects.requireNonNull(reader);
        if (slot >>> SlotBitmap.PAGE_SHIFT == page && cutAt < 0 && by.handedOut() < runLength) {
            cutAt = by.handedOut();
            by.cutRun();
        }
    }

    ViewMatcher matcher() {
        return Objects.requireNonNull(matcher);
    }

    public boolean isShare() {
        return share != null;
    }

    /** The page of the current run. */
    public int page() {
        return page;
    }

    /** The offsets of the current run. */
    public char[] offsets() {
        return offsets;
    }

    /** Whether a run's offsets are simply 0, 1, 2 and so on. */
    public static boolean isCounting(char[] offsets) {
        return offsets == COUNTING;
    }

    /** Marks the start of the current run as changed in the view's write terms. */
    public void markWritten(int length) {
        for (ComponentStore store : matcher().written()) {
            if (!disturbed) {
                store.touch(page << SlotBitmap.PAGE_SHIFT, offsets, length);
            }
            for (int i = 0; disturbed && i < length; i++) {
                if (store.has(slotAt(i))) {
                    store.touch(slotAt(i));
                }
            }
        }
    }

    /** Moves to the next run and returns its length, or 0 at the end. */
    public int nextRun() {
        int rest = cutAt < 0 ? 0 : restOfRun();
        runLength = rest > 0 ? rest : freshRun();
        return runLength;
    }

    private int restOfRun() {
        int length = 0;
        for (int i = cutAt; i < runLength; i++) {
            if (matcher().matches(slotAt(i))) {
                buffer[length++] = offsets[i];
            }
        }
        cutAt = -1;
        offsets = buffer;
        return length;
    }

    private int freshRun() {
        ViewMatcher what = matcher();
        if (listed != null || order != null) {
            return nextListedRun(what);
        }
        while (done < total) {
            page = position();
            done++;
            int length = cacheVersion < 0 ? fill(what) : cached(what);
            if (length > 0) {
                return length;
            }
        }
        return 0;
    }

    private int position() {
        return reversed ? total - 1 - done : done;
    }

    private int cached(ViewMatcher what) {
        ScanRunCache.Run run = what.cache.run(page);
        if (run.version != cacheVersion) {
            run.version = cacheVersion;
            run.length = fill(what);
            run.offsets = COUNTING;
            if (run.length > 0 && !isCounting(offsets)) {
                run.own = run.own.length >= run.length ? run.own : new char[run.length + run.length / 4];
                System.arraycopy(offsets, 0, run.own, 0, run.length);
                run.offsets = run.own;
            }
        }
        offsets = run.offsets;
        return run.length;
    }

    private int fill(ViewMatcher what) {
        long summary = share != null ? -1 : what.summary(page);
        int count = 0;
        int end = 0;
        for (long rest = summary; rest != 0; rest &= rest - 1) {
            int index = Long.numberOfTrailingZeros(rest);
            long word = share != null ? shared(share, (page << 6) + index) : what.word((page << 6) + index);
            word &= hasNewcomers ? ~newcomers.word((page << 6) + index) : -1;
            words[index] = word;
            count += Long.bitCount(word);
            end = word == 0 ? end : (index << 6) + Long.SIZE - Long.numberOfLeadingZeros(word);
        }
        if (count == end && !reversed) {
            offsets = COUNTING;
        } else {
            writeOffsets(summary, count);
        }
        return count;
    }

    private long shared(long[] matches, int index) {
        return matches[index] & below(shareTo, index) & ~below(shareFrom, index);
    }

    /** The slots of a word that are lower than this one. */
    private static long below(int slot, int word) {
        return word < slot >>> 6 ? -1 : word == slot >>> 6 ? (1L << slot) - 1 : 0;
    }

    private void writeOffsets(long summary, int count) {
        char[] out = buffer;
        int step = reversed ? -1 : 1;
        int at = reversed ? count - 1 : 0;
        for (long rest = summary; rest != 0; rest &= rest - 1) {
            int index = Long.numberOfTrailingZeros(rest);
            for (long bits = words[index]; bits != 0; bits &= bits - 1, at += step) {
                out[at] = (char) ((index << 6) + Long.numberOfTrailingZeros(bits));
            }
        }
        offsets = out;
    }

    private int nextListedRun(ViewMatcher what) {
        offsets = buffer;
        int length = 0;
        for (; done < total && length < buffer.length; done++) {
            int slot = listedSlot(position());
            if (slot >= 0 && what.matches(slot) && !newcomers.get(slot)) {
                // An entity that is listed twice is tested again, since its first visit may change it.
                int word = (slot & SlotBitmap.PAGE_MASK) >>> 6;
                if (length > 0 && (slot >>> SlotBitmap.PAGE_SHIFT != page || (inRun[word] & (1L << slot)) != 0)) {
                    break;
                }
                inRun[word] |= 1L << slot;
                page = slot >>> SlotBitmap.PAGE_SHIFT;
                buffer[length++] = (char) (slot & SlotBitmap.PAGE_MASK);
            }
        }
        for (int i = 0; i < length; i++) {
            inRun[buffer[i] >>> 6] = 0;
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
