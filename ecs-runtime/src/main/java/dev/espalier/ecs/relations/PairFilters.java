package dev.espalier.ecs.relations;

import dev.espalier.ecs.internal.index.SparseSlots;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.relation.Ends;
import dev.espalier.ecs.internal.relation.PairIndex;
import dev.espalier.ecs.internal.relation.RelationPair;
import dev.espalier.ecs.internal.scan.Condition;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.Arrays;
import java.util.function.LongPredicate;

/** Relations as conditions of a view. None locks anything, so pairs may change while it is iterated. */
final class PairFilters {
    private PairFilters() {}

    static Condition sources(LocalWorld world, Pair pattern) {
        PairIndex index = PairIndex.of(world);
        Ends ends = pattern.ends(index.names());
        if (!ends.isChildOf()) {
            return SparseSlots.condition(() -> index.sources(ends));
        }
        if (ends.target() == null) {
            return linked(world, entity -> world.tree().parent(entity) != Handles.NONE);
        }
        long parent = RelationPair.handle(ends.target());
        return SparseSlots.condition(() -> {
            SparseSlots children = new SparseSlots();
            if (world.slots().isAlive(parent)) {
                Arrays.stream(world.tree().children(parent, 0, Integer.MAX_VALUE))
                        .forEach(child -> children.add(Handles.index(child)));
            }
            return children;
        });
    }

    static Condition targets(LocalWorld world, Pair pattern) {
        PairIndex index = PairIndex.of(world);
        Ends ends = pattern.ends(index.names());
        return ends.isChildOf()
                ? linked(world, entity -> world.tree().childCount(entity) > 0)
                : SparseSlots.condition(() -> index.targets(ends));
    }

    /** Tests only the entities that have a place in the hierarchy. */
    private static Condition linked(LocalWorld world, LongPredicate test) {
        return word -> {
            long passed = 0;
            for (long rest = world.tree().known(word) & world.slots().alive().word(word); rest != 0; rest &= rest - 1) {
                int slot = (word << 6) + Long.numberOfTrailingZeros(rest);
                passed |= test.test(world.slots().handle(slot)) ? 1L << slot : 0;
            }
            return passed;
        };
    }
}
