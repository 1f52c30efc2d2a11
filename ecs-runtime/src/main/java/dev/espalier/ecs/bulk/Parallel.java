package dev.espalier.ecs.bulk;

import dev.espalier.ecs.Cursor;
import dev.espalier.ecs.View;
import dev.espalier.ecs.error.EcsException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Consumer;

/** Iterates a view on several threads, under the rules of {@link Split}. */
public final class Parallel {
    private Parallel() {}

    /** Divides a view's entities into this many parts, for threads of your own. */
    public static <K extends Cursor> Split<K> split(View<?, K> view, int parts) {
        requirePositive(parts, "the number of parts");
        return new Split<>(view, matches -> parts);
    }

    /**
     * Visits each entity, on this thread and the common pool's, and returns when all are done. If visits throw, the
     * other threads finish first.
     *
     * @param minPerThread the fewest entities that are worth waking a thread for
     */
    public static <K extends Cursor> void each(View<?, K> view, int minPerThread, Consumer<? super K> action) {
        run(view, minPerThread, part -> {
            for (K cursor = part.cursor(); cursor.next(); ) {
                action.accept(cursor);
            }
        });
    }

    /** As {@link #each}, a block at a time. */
    public static void eachBlock(View<?, ?> view, int minPerThread, Consumer<? super Block> action) {
        run(view, minPerThread, part -> part.eachBlock(action));
    }

    private static <K extends Cursor> void run(View<?, K> view, int minPerThread, Consumer<Split<K>.Part> work) {
        requirePositive(minPerThread, "the minimum per thread");
        int threads = ForkJoinPool.getCommonPoolParallelism() + 1;
        try (Split<K> split = new Split<>(view, matches -> Math.max(1, Math.min(matches / minPerThread, threads)))) {
            List<Split<K>.Part> parts = split.parts();
            List<ForkJoinTask<?>> others = new ArrayList<>();
            for (Split<K>.Part part : parts.subList(1, parts.size())) {
                others.add(ForkJoinPool.commonPool().submit(() -> work.accept(part)));
            }
            try {
                work.accept(parts.get(0));
            } finally {
                others.forEach(ForkJoinTask::quietlyJoin);
            }
            others.forEach(ForkJoinTask::join);
        }
    }

    private static void requirePositive(int number, String what) {
        if (number < 1) {
            throw new EcsException(EcsException.Reason.BAD_VALUE, what + " must be at least 1, not " + number);
        }
    }
}
