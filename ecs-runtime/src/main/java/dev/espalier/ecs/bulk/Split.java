package dev.espalier.ecs.bulk;

import dev.espalier.ecs.Cursor;
import dev.espalier.ecs.View;
import dev.espalier.ecs.internal.core.scan.ViewMatcher;
import dev.espalier.ecs.internal.core.scan.ViewScan;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A view's entities in parts of nearly equal size, for threads of your own. Make it and close it on the world's
 * thread, and leave the world alone in between: the parts may read any component and write the fields of their own
 * entities' components, and nothing else. Closing marks the view's write terms as changed.
 */
public final class Split<K extends Cursor> implements AutoCloseable {
    private final View<?, K> view;
    private final LocalWorld world;
    private final ViewMatcher matcher;
    private final long[] matches;
    private final List<Part> parts = new ArrayList<>();
    private @Nullable ViewScan lock;

    /** Divides the matches into as many parts as {@code counts} gives for their number. */
    Split(View<?, K> view, IntUnaryOperator counts) {
        this.view = view;
        this.world = WorldInternals.inside(view);
        this.matcher = WorldInternals.matcher(view);
        matches = matcher.snapshot();
        int total = 0;
        for (long word : matches) {
            total += Long.bitCount(word);
        }
        int count = counts.applyAsInt(total);
        int word = 0;
        int beforeWord = 0;
        int from = 0;
        int taken = 0;
        for (int part = 1; part <= count; part++) {
            int goal = (int) ((long) total * part / count);
            while (word < matches.length && beforeWord + Long.bitCount(matches[word]) <= goal) {
                beforeWord += Long.bitCount(matches[word++]);
            }
            int to = (word << 6) + (word < matches.length ? placeOf(matches[word], goal - beforeWord) : 0);
            parts.add(new Part(from, to, goal - taken));
            from = to;
            taken = goal;
        }
        lock = world.scans().begin(matcher, ViewScan.Order.BY_SLOT, null, this::close);
    }

    /** The position of the set bit that has this many below it. */
    private static int placeOf(long bits, int below) {
        long rest = bits;
        for (int i = 0; i < below; i++) {
            rest &= rest - 1;
        }
        return Long.numberOfTrailingZeros(rest);
    }

    public List<Part> parts() {
        return List.copyOf(parts);
    }

    @Override
    public void close() {
        ViewScan scan = lock;
        if (scan != null) {
            lock = null;
            world.scans().end(scan);
            for (Part part : matcher.terms().written().isEmpty() ? List.<Part>of() : parts) {
                ViewScan share = part.scan();
                for (int length = share.nextRun(); length > 0; length = share.nextRun()) {
                    share.markWritten(length);
                }
            }
        }
    }

    /** Some of the entities, for one thread. */
    public final class Part {
        private final int from;
        private final int to;
        private final int size;

        private Part(int from, int to, int size) {
            this.from = from;
            this.to = to;
            this.size = size;
        }

        public int size() {
            return size;
        }

        /** A new cursor over this part, which needs no closing. */
        public K cursor() {
            return WorldInternals.cursor(view, scan());
        }

        public void eachBlock(Consumer<? super Block> action) {
            new Block(world.slots(), matcher).visit(scan(), action);
        }

        private ViewScan scan() {
            return ViewScan.ofShare(world.slots(), matcher, matches, from, to);
        }
    }
}
