package dev.espalier.ecs.bulk;

import dev.espalier.ecs.Pool;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.storage.ColumnStore;
import dev.espalier.ecs.internal.core.storage.HookQueue;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import dev.espalier.reflect.annotation.Opaque;
import java.util.Objects;

/**
 * One field of a record that is stored in columns; valid for the life of its world. Writing to its arrays is a direct
 * field write: no hook runs, the record's constructor checks nothing, and only a view's write term marks it changed.
 *
 * @param <A> the array type, such as {@code float[]}
 */
@Opaque
public final class Column<A> {
    private final Pool<?> pool;
    private final SlotAllocator slots;
    private final ColumnStore store;
    private final int field;

    Column(Pool<?> pool, SlotAllocator slots, ColumnStore store, int field) {
        this.pool = pool;
        this.slots = slots;
        this.store = store;
        this.field = field;
    }

    /** The array that {@link Block#offset} indexes. The block's view must require this column's type. */
    @SuppressWarnings("unchecked") // Storage.column checked the array type.
    public A in(Block block) {
        if (!block.requires(store)) {
            String type = store.binding().label();
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_COMPONENT,
                    "this block's view does not require " + type + "; add " + type + ".class to the view");
        }
        return (A) Objects.requireNonNull(store.arrays(block.page()))[field];
    }

    /**
     * The array that holds one entity's field, at {@link #offset}, which reads or writes it without making a record:
     * {@code x.of(entity)[Column.offset(entity)]}. The entity must have the component.
     */
    @SuppressWarnings("unchecked") // Storage.column checked the array type.
    public A of(long entity) {
        if (HookQueue.CHECKS && !(slots.isCurrent(entity) && store.has((int) entity))) {
            pool.get(entity);
        }
        return (A) Objects.requireNonNull(store.arrays((int) entity >>> SlotBitmap.PAGE_SHIFT))[field];
    }

    /** An entity's index in the array that {@link #of} gives, the same in every column. */
    public static int offset(long entity) {
        return (int) entity & SlotBitmap.PAGE_MASK;
    }
}
