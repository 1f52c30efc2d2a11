package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.index.SparseSlotSet;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;

/**
 * A set of entities that contains all of a query's matches.
 *
 * @param next gives the candidate in the lowest slot at or after a slot, or 0
 * @param word gives the candidates of a block, as in {@link PoolAccess#word}
 */
record QueryCandidates(int size, IntToLongFunction next, IntToLongFunction word) {
    static QueryCandidates of(int size, IntToLongFunction next) {
        return new QueryCandidates(size, next, word -> PoolAccess.wordOf(next, word));
    }

    static QueryCandidates of(PoolAccess pool) {
        return new QueryCandidates(pool.size(), pool::next, pool::word);
    }

    static QueryCandidates of(WorldAccess world, SparseSlotSet slots) {
        return of(slots.size(), from -> {
            int slot = slots.next(from);
            return slot < 0 ? HandleBits.NONE : world.entities().next(slot);
        });
    }

    /** The slots of those entities that are alive. */
    static SparseSlotSet slotsOf(WorldAccess world, LongStream entities) {
        SparseSlotSet slots = new SparseSlotSet();
        entities.filter(world.entities()::isAlive).forEach(entity -> slots.add(HandleBits.index(entity)));
        return slots;
    }
}
