package dev.espalier.ecs.internal.query;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.index.SparseSlots;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;

/**
 * A set of entities that contains all of a query's matches.
 *
 * @param next gives the candidate in the lowest slot at or after a slot, or 0
 * @param word gives the candidates of a block, as in {@link PoolAccess#word}
 */
record Candidates(int size, IntToLongFunction next, IntToLongFunction word) {
    static Candidates of(int size, IntToLongFunction next) {
        return new Candidates(size, next, word -> PoolAccess.wordOf(next, word));
    }

    static Candidates of(PoolAccess pool) {
        return new Candidates(pool.size(), pool::next, pool::word);
    }

    static Candidates of(WorldAccess world, SparseSlots slots) {
        return of(slots.size(), from -> {
            int slot = slots.next(from);
            return slot < 0 ? Handles.NONE : world.entities().next(slot);
        });
    }

    /** The slots of those entities that are alive. */
    static SparseSlots slotsOf(WorldAccess world, LongStream entities) {
        SparseSlots slots = new SparseSlots();
        entities.filter(world.entities()::isAlive).forEach(entity -> slots.add(Handles.index(entity)));
        return slots;
    }
}
