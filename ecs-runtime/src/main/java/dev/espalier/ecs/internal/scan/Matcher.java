package dev.espalier.ecs.internal.scan;

import dev.espalier.ecs.internal.storage.Bits;
import dev.espalier.ecs.internal.storage.Slots;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.ecs.internal.storage.VisitOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which entities a view holds. Immutable; it reads the bitmaps afresh each time. */
public final class Matcher {
    private final Store[] required;
    private final Bits[] bitmaps;
    private final @Nullable Condition rest;
    private final Store[] read;
    private final @Nullable Store driver;

    /**
     * Makes a matcher.
     *
     * @param read every store that the view mentions, which may not change while it is iterated
     * @param driver the required store whose order counts; null for the first that is sorted
     */
    public Matcher(
            Slots slots, List<Store> required, @Nullable Condition rest, List<Store> read, @Nullable Store driver) {
        this.required = required.toArray(Store[]::new);
        this.bitmaps = required.isEmpty()
                ? new Bits[] {slots.alive()}
                : required.stream().map(Store::present).toArray(Bits[]::new);
        this.rest = rest;
        this.read = read.toArray(Store[]::new);
        this.driver = driver;
    }

    /** Whether it requires no type, and so walks the live entities themselves. */
    boolean walksEntities() {
        return required.length == 0;
    }

    Store[] read() {
        return read;
    }

    @Nullable
    VisitOrder order() {
        if (driver != null) {
            return driver.order();
        }
        for (Store store : required) {
            if (store.order() != null) {
                return store.order();
            }
        }
        return null;
    }

    int pageLimit() {
        int limit = Integer.MAX_VALUE;
        for (Bits bits : bitmaps) {
            limit = Math.min(limit, bits.pageLimit());
        }
        return limit;
    }

    long summary(int page) {
        long result = rest == null ? -1 : rest.summary(page);
        for (Bits bits : bitmaps) {
            result &= bits.summary(page);
        }
        return result;
    }

    long word(int index) {
        long result = rest == null ? -1 : rest.word(index);
        for (Bits bits : bitmaps) {
            result &= bits.word(index);
        }
        return result;
    }

    public boolean matches(int slot) {
        return (word(slot >>> 6) & (1L << slot)) != 0;
    }

    /** Counts the matches, and stops early once there are at least {@code enough}. */
    public int count(int enough) {
        if (rest == null && required.length == 1) {
            return required[0].size();
        }
        int count = 0;
        for (int page = 0, limit = pageLimit(); page < limit && count < enough; page++) {
            for (long words = summary(page); words != 0; words &= words - 1) {
                count += Long.bitCount(word((page << 6) + Long.numberOfTrailingZeros(words)));
            }
        }
        return count;
    }

    @Override
    public String toString() {
        return Arrays.stream(required)
                .map(store -> store.binding().label())
                .toList()
                .toString();
    }
}
