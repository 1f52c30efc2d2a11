package dev.espalier.ecs.internal.core.scan;

import java.util.Arrays;

/**
 * A cache of one view's runs by page, kept while no pool that it mentions gains or loses an entity. It fills only on
 * the second pass that finds nothing changed, so a view that is used once, or over pools that churn, never pays for it.
 */
final class ScanRunCache {
    /** One page's matches. */
    static final class Run {
        long version = -1;
        char[] own = {};
        char[] offsets = own;
        int length;
    }

    private Run[] runs = {};
    private long lastVersion = -1;
    private int passes;

    /** Starts a pass, and says whether it may use the cache: a nested one may not, as the outer is reading it. */
    boolean begin(long version, int pages) {
        boolean usable = ++passes == 1 && version >= 0 && version == lastVersion;
        lastVersion = version;
        if (usable && runs.length < pages) {
            int before = runs.length;
            runs = Arrays.copyOf(runs, pages);
            for (int page = before; page < pages; page++) {
                runs[page] = new Run();
            }
        }
        return usable;
    }

    void end() {
        passes--;
    }

    Run run(int page) {
        return runs[page];
    }
}
