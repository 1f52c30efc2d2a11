package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A test on a text or enum field, made on a block at a time. Each constant of an enum is tested only once. */
final class TextFieldPredicate {
    private final Predicate<Value> passes;
    private final List<String> constants;
    private final boolean[] tested;
    private final boolean[] passed;

    TextFieldPredicate(QueryField field, Predicate<Value> passes) {
        this.passes = passes;
        constants = field.constants();
        tested = new boolean[constants.size()];
        passed = new boolean[constants.size()];
    }

    /** The same test as {@code byValue}, which is still used where the path reaches a null before its end. */
    EntityPredicate over(PoolAccess pool, BlockFieldReader field, EntityPredicate byValue) {
        return EntityPredicate.of(byValue::test, (block, slots) -> {
            long held = slots & pool.word(block.word());
            long read = field.references(pool, block, held);
            long passing = 0;
            int next = 0;
            for (long rest = read; rest != 0; rest &= rest - 1) {
                passing |= test(block.references[next++]) ? Long.lowestOneBit(rest) : 0;
            }
            return passing | byValue.among(block, held & ~read);
        });
    }

    @SuppressWarnings("EnumOrdinal") // The schema lists the constants in that order.
    private boolean test(@Nullable Object word) {
        if (!(word instanceof Enum<?> constant)) {
            return passes.test(Value.of((String) word));
        }
        int at = constant.ordinal();
        if (!tested[at]) {
            tested[at] = true;
            passed[at] = passes.test(Value.of(constants.get(at)));
        }
        return passed[at];
    }
}
