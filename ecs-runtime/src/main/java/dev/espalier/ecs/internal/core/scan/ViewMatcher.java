package dev.espalier.ecs.internal.core.scan;

import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import dev.espalier.ecs.internal.core.storage.StoreRegistry;
import dev.espalier.ecs.internal.core.storage.VisitOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides which entities a view holds. It reads the bitmaps afresh each time; call {@link #prepare} before asking. */
public final class ViewMatcher {
    /**
     * What a view asks for.
     *
     * @param read every store that the view mentions, which may not change while it is iterated
     * @param written the stores whose components it hands out for writing
     * @param driver the required store whose order counts; null for the first that is sorted
     * @param evenDisabled whether disabled entities and components match
     */
    public record Terms(
            List<ComponentStore> required,
            @Nullable SlotCondition rest,
            List<ComponentStore> read,
            List<ComponentStore> written,
            @Nullable ComponentStore driver,
            boolean evenDisabled) {}

    final ScanRunCache cache = new ScanRunCache();

    private final Terms terms;
    private final StoreRegistry stores;
    private final SlotBitmap alive;
    private final ComponentStore[] required;
    private final ComponentStore[] read;
    private final ComponentStore[] written;
    private final @Nullable SlotCondition rest;
    private final boolean stable;
    private List<StoreRegistry.Skipped> knownSkipped = List.of();
    private ComponentStore[] skipped = {};

    public ViewMatcher(SlotAllocator slots, StoreRegistry stores, Terms terms) {
        this.terms = terms;
        this.stores = stores;
        alive = slots.alive();
        required = terms.required().toArray(ComponentStore[]::new);
        read = terms.read().toArray(ComponentStore[]::new);
        written = terms.written().toArray(ComponentStore[]::new);
        rest = terms.rest();
        stable = required.length > 0 && (rest == null || rest.isStable());
    }

    public Terms terms() {
        return terms;
    }

    @SuppressWarnings("ReferenceEquality") // The list is immutable, and replaced when it grows.
    public void prepare() {
        if (stores.skipped() != knownSkipped) {
            knownSkipped = stores.skipped();
            skipped = knownSkipped.stream()
                    .filter(marker -> !(marker.meansDisabled() && terms.evenDisabled()))
                    .map(StoreRegistry.Skipped::store)
                    .filter(store -> !terms.read().contains(store))
                    .toArray(ComponentStore[]::new);
        }
        if (rest != null) {
            rest.prepare();
        }
    }

    /** A number that is the same for as long as the matches are, or -1 if that cannot be determined. */
    long version() {
        if (!stable) {
            return -1;
        }
        long sum = 0;
        for (ComponentStore store : read) {
            sum += store.version();
        }
        for (ComponentStore store : skipped) {
            sum += store.version();
        }
        return sum;
    }

    /** Whether it requires no type, and so walks the live entities themselves. */
    boolean walksEntities() {
        return required.length == 0;
    }

    ComponentStore[] read() {
        return read;
    }

    ComponentStore[] written() {
        return written;
    }

    @Nullable
    VisitOrder order() {
        if (terms.driver() != null) {
            return terms.driver().order();
        }
        for (ComponentStore store : required) {
            if (store.order() != null) {
                return store.order();
            }
        }
        return null;
    }

    /** No match is on this page or a later one. */
    public int pageLimit() {
        int limit = alive.pageLimit();
        for (ComponentStore store : required) {
            limit = Math.min(limit, store.present().pageLimit());
        }
        return limit;
    }

    long summary(int page) {
        long result = required.length == 0 ? alive.summary(page) : -1;
        for (ComponentStore store : required) {
            result &= store.present().summary(page);
        }
        return (rest == null || result == 0) ? result : result & rest.summary(page);
    }

    long word(int index) {
        long result = required.length == 0 ? alive.word(index) : -1;
        boolean evenDisabled = terms.evenDisabled();
        for (ComponentStore store : required) {
            result &= evenDisabled ? store.present().word(index) : store.enabledWord(index);
        }
        for (ComponentStore store : skipped) {
            result &= ~store.present().word(index);
        }
        return (rest == null || result == 0) ? result : result & rest.word(index);
    }

    public boolean matches(int slot) {
        return (word(slot >>> 6) & (1L << slot)) != 0;
    }

    /** The matches as they are now, a word per 64 slots. */
    public long[] snapshot() {
        prepare();
        long[] words = new long[pageLimit() << 6];
        for (int page = 0; page < words.length >>> 6; page++) {
            for (long busy = summary(page); busy != 0; busy &= busy - 1) {
                int index = (page << 6) + Long.numberOfTrailingZeros(busy);
                words[index] = word(index);
            }
        }
        return words;
    }

    /** Counts the matches, and stops early once there are at least {@code enough}. */
    public int count(int enough) {
        prepare();
        if (rest == null && required.length == 1 && skipped.length == 0 && !required[0].mayBeDisabled()) {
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
