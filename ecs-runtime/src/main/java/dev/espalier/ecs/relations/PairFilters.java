package dev.espalier.ecs.relations;

import dev.espalier.ecs.internal.core.index.SparseSlotSet;
import dev.espalier.ecs.internal.core.scan.SlotCondition;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.feature.relations.PairEnds;
import dev.espalier.ecs.internal.feature.relations.PairIndex;
import dev.espalier.ecs.internal.feature.relations.RelationPair;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.Arrays;
import java.util.function.LongPredicate;

/** Relations as conditions of a view. None locks anything, so pairs may change while it is iterated. */
final class PairFilters {
    private PairFilters() {}

    static SlotCondition sources(LocalWorld world, Pair pattern) {
        PairIndex index = PairIndex.of(world);
        PairEnds ends = pattern.ends(index.names());
        if (!ends.isChildOf()) {
            return SparseSlotSet.condition(() -> index.sources(ends));
        }
        if (ends.target() == null) {
            return linked(world, entity -> world.tree().parent(entity) != HandleBits.NONE);
        }
        long parent = RelationPair.handle(ends.target());
        return SparseSlotSet.condition(() -> {
            SparseSlotSet children = new SparseSlotSet();
            if (world.slots().isAlive(parent)) {
                Arrays.stream(world.tree().children(parent, 0, Integer.MAX_VALUE))
                        .forEach(child -> children.add(HandleBits.index(child)));
            }
            return children;
        });
    }

    static SlotCondition targets(LocalWorld world, Pair pattern) {
        PairIndex index = PairIndex.of(world);
        PairEnds ends = pattern.ends(index.names());
        return ends.isChildOf()
                ? linked(world, entity -> world.tree().childCount(entity) > 0)
                : SparseSlotSet.condition(() -> index.targets(ends));
    }

    /** Tests only the entities that have a place in the hierarchy. */
    private static SlotCondition linked(LocalWorld world, LongPredicate test) {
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
