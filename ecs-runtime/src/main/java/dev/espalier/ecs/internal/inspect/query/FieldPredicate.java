package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.PrimitiveFieldReader;
import dev.espalier.reflect.value.Value;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A test on a field that has a {@link PrimitiveFieldReader}. Each constant of an enum is tested only once. */
final class FieldPredicate implements EntityPredicate {
    private final PoolAccess pool;
    private final PrimitiveFieldReader reader;
    private final Predicate<Value> passes;
    private final boolean nullPasses;
    private final @Nullable PrimitiveKeyRange range;
    private final @Nullable Boolean[] byConstant;

    /** {@code range} is the same test as {@code passes}, or null if keys cannot decide it. */
    FieldPredicate(
            PoolAccess pool,
            PrimitiveFieldReader reader,
            Predicate<Value> passes,
            @Nullable PrimitiveKeyRange range,
            int constants) {
        this.pool = pool;
        this.reader = reader;
        this.passes = passes;
        this.range = range;
        nullPasses = passes.test(Value.ofNull());
        byConstant = new Boolean[constants];
    }

    @Override
    public boolean test(long entity) {
        return pool.has(entity) && (reader.read(entity) ? passing(1) != 0 : nullPasses);
    }

    @Override
    public long among(SlotBlock block, long slots) {
        long held = slots & pool.word(block.word());
        long read = reader.read(block.word(), held);
        return passing(read) | (nullPasses ? held & ~read : 0);
    }

    private long passing(long read) {
        if (range != null) {
            return range.passing(reader.keys(), read);
        }
        long passing = 0;
        int next = 0;
        for (long rest = read; rest != 0; rest &= rest - 1) {
            passing |= passesAt(next++) ? Long.lowestOneBit(rest) : 0;
        }
        return passing;
    }

    private boolean passesAt(int index) {
        if (byConstant.length == 0) {
            return passes.test(reader.valueAt(index));
        }
        int constant = (int) reader.keys()[index];
        Boolean known = byConstant[constant];
        if (known == null) {
            known = passes.test(reader.valueAt(index));
            byConstant[constant] = known;
        }
        return known;
    }
}
