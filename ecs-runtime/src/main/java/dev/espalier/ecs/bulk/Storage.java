package dev.espalier.ecs.bulk;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.core.storage.ColumnStore;
import dev.espalier.ecs.internal.core.storage.CustomStore;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import java.lang.reflect.RecordComponent;
import java.util.List;

/**
 * Chooses how a world stores a type, before that type is first used. The default is objects, or a bit for a tag. Every
 * operation, view, patch and archive works the same on each.
 */
public final class Storage {
    private final World world;
    private final LocalWorld inside;

    private Storage(World world) {
        this.world = world;
        this.inside = WorldInternals.inside(world);
    }

    public static Storage of(World world) {
        return new Storage(world);
    }

    /**
     * Stores a record as one array per field. {@link Blocks} and {@link Column} then reach the fields directly, while
     * {@code get} and a view's {@code each} make a new record every time.
     */
    public Storage useColumns(Class<? extends Record> type) {
        if (!type.isRecord() || type.getRecordComponents().length == 0) {
            throw new EcsException(
                    Reason.BAD_VALUE,
                    type.getSimpleName() + " has no fields to make columns of; it is stored as a tag");
        }
        inside.stores().choose(type, binding -> new ColumnStore(binding, inside.signals(), type));
        return this;
    }

    public <T> Storage useCustom(Class<T> type, ComponentStorage<T> storage) {
        CustomStore.Backend backend = new CustomStore.Backend(
                storage::get,
                (component, slot) -> storage.set(slot, type.cast(component)),
                storage::clear,
                storage::bytes);
        inside.stores().choose(type, binding -> new CustomStore(binding, inside.signals(), backend));
        return this;
    }

    /** One field of a record that is stored in columns, as in {@code column(Position.class, "x", float[].class)}. */
    public <A> Column<A> column(Class<? extends Record> type, String field, Class<A> arrayType) {
        String name = type.getSimpleName();
        if (!(WorldInternals.store(world, type) instanceof ColumnStore store)) {
            throw new EcsException(
                    Reason.ILLEGAL_STATE,
                    name + " is not stored in columns; call useColumns(" + name + ".class) before its first use");
        }
        List<String> names =
                store.fields().stream().map(RecordComponent::getName).toList();
        int index = names.indexOf(field);
        if (index < 0) {
            throw new EcsException(Reason.NO_SUCH_FIELD, name + " has no field " + field + "; it has " + names);
        }
        Class<?> actual = store.fields().get(index).getType().arrayType();
        if (actual != arrayType) {
            throw new EcsException(
                    Reason.BAD_VALUE,
                    name + "." + field + " is a column of " + actual.getSimpleName() + "; ask for that");
        }
        return new Column<>(world.pool(type), inside.slots(), store, index);
    }
}
