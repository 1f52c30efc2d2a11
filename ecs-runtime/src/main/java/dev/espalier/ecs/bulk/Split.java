package dev.espalier.ecs.bulk;

import dev.espalier.ecs.Cursor;
import dev.espalier.ecs.View;
import dev.espalier.ecs.internal.front.Front;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.scan.Matcher;
import dev.espalier.ecs.internal.scan.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A view's entities in parts of nearly equal size, for threads of your own. Make it and close it on the world's
 * thread, and leave the world alone in between: the parts may read any component and write the fields of their own
 * entities' components, and nothing else. Closing marks the view's write terms as changed.
 */
public final class Split<K extends Cursor> implements AutoCloseable {
    private final View<?, K> view;
    private final LocalWorld world;
    private final Matcher matcher;
    private final List<Part> parts = new ArrayList<>();
    private @Nullable Scan lock;

    Split(View<?, K> view, int count) {
        this.view = view;
        this.world = Front.inside(view);
        this.matcher = Front.matcher(view);
        long[] matches = matcher.snapshot();
        long total = 0;
        for (long word : matches) {
            total += Long.bitCount(word);
        }
        int word = 0;
        long taken = 0;
        for (int part = 1; part <= count; part++) {
            long[] share = new long[matches.length];
            long before = taken;
            for (long goal = total * part / count; taken < goal; word += matches[word] == 0 ? 1 : 0) {
                share[word] = lowest(matches[word], goal - taken);
                matches[word] &= ~share[word];
                taken += Long.bitCount(share[word]);
            }
            parts.add(new Part(share, (int) (taken - before)));
        }
        lock = world.scans().begin(matcher, Scan.Way.BY_SLOT, null, this::close);
    }

    private static long lowest(long bits, long count) {
        long kept = bits;
        while (Long.bitCount(kept) > count) {
            kept &= ~Long.highestOneBit(kept);
        }
        return kept;
    }

    public List<Part> parts() {
        return List.copyOf(parts);
    }

    @Override
    public void close() {
        Scan scan = lock;
        if (scan != null) {
            lock = null;
            world.scans().end(scan);
            for (Part part : matcher.terms().written().isEmpty() ? List.<Part>of() : parts) {
                Scan share = part.scan();
                for (int length = share.nextRun(); length > 0; length = share.nextRun()) {
                    share.markWritten(length);
                }
            }
        }
    }

    /** Some of the entities, for one thread. */
    public final class Part {
        private final long[] share;
        private final int size;

        private Part(long[] share, int size) {
            this.share = share;
            this.size = size;
        }

        public int size() {
            return size;
        }

        /** A new cursor over this part, which needs no closing. */
        public K cursor() {
            return Front.cursor(view, scan());
        }

        public void eachBlock(Consumer<? super Block> action) {
            new Block(world.slots(), matcher).visit(scan(), action);
        }

        private Scan scan() {
            return Scan.ofShare(world.slots(), matcher, share);
        }
    }
}
