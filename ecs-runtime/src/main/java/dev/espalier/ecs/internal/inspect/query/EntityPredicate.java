package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.PoolAccess;
import java.util.function.LongPredicate;

/** A query term bound to a world, which tests one entity or a block of them. */
@FunctionalInterface
interface EntityPredicate {
    boolean test(long entity);

    /** Returns the subset of the given live slots of a block that pass. */
    default long among(SlotBlock block, long slots) {
        long passing = 0;
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            passing |= test(block.firstOf(rest)) ? Long.lowestOneBit(rest) : 0;
        }
        return passing;
    }

    /** A way to test a whole block. */
    @FunctionalInterface
    interface Bulk {
        long among(SlotBlock block, long slots);
    }

    /** The single test and the block test must give the same answers. */
    static EntityPredicate of(LongPredicate single, Bulk bulk) {
        return new EntityPredicate() {
            @Override
            public boolean test(long entity) {
                return single.test(entity);
            }

            @Override
            public long among(SlotBlock block, long slots) {
                return bulk.among(block, slots);
            }
        };
    }

    static EntityPredicate always(boolean passes) {
        return of(entity -> passes, (block, slots) -> passes ? slots : 0);
    }

    static EntityPredicate has(PoolAccess pool) {
        return of(pool::has, (block, slots) -> slots & pool.word(block.word()));
    }

    static EntityPredicate not(EntityPredicate part) {
        return of(entity -> !part.test(entity), (block, slots) -> slots & ~part.among(block, slots));
    }

    static EntityPredicate all(EntityPredicate[] parts) {
        return of(entity -> !anyGives(false, parts, entity), (block, slots) -> {
            long left = slots;
            for (int i = 0; i < parts.length && left != 0; i++) {
                left = parts[i].among(block, left);
            }
            return left;
        });
    }

    static EntityPredicate any(EntityPredicate[] parts) {
        return of(entity -> anyGives(true, parts, entity), (block, slots) -> {
            long open = slots;
            for (int i = 0; i < parts.length && open != 0; i++) {
                open &= ~parts[i].among(block, open);
            }
            return slots & ~open;
        });
    }

    private static boolean anyGives(boolean answer, EntityPredicate[] parts, long entity) {
        for (EntityPredicate part : parts) {
            if (part.test(entity) == answer) {
                return true;
            }
        }
        return false;
    }
}
