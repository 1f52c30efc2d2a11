package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.cells.Cells;
import dev.espalier.ecs.internal.cells.Layers;
import dev.espalier.ecs.internal.cells.Runs;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;

/** The {@code paint} edit, whose cost and inverse are as large as the stroke and not as the layer. */
final class CellEdits {
    private CellEdits() {}

    static Edit paint(Journal journal, long entity, String component, Value runs) {
        PoolAccess pool = Lookup.poolHolding(journal.world(), entity, component);
        if (!Layers.isLayer(pool.type())) {
            throw EditForm.bad("paint changes a TileLayer or an IntGrid, and " + component + " is neither");
        }
        Cells before;
        Cells after;
        try {
            before = Layers.read(pool, entity);
            after = before.copy();
            Runs.read(runs, after::set);
        } catch (ValueException e) {
            String where = Lookup.describe(journal.world().tree(), entity) + " " + component;
            throw new EcsException(EcsException.Reason.BAD_VALUE, where + ", cells" + e.path() + ": " + e.problem(), e);
        }
        Value.Struct back = after.changesTo(before);
        Object raw = pool.raw(entity);
        if (raw instanceof Value value) {
            Value painted = value.asStruct().with(Layers.FIELD, after.toValue());
            journal.swap(entity, new Journal.Held(pool, painted, pool.extras(entity)));
        } else {
            // The layer stays the same object, as the game may hold it.
            journal.onRollback(() -> Runs.read(back, before::set));
            Runs.read(runs, before::set);
            journal.swap(entity, Journal.Held.of(pool, entity));
        }
        return Edit.paint(Lookup.text(entity), component, back);
    }
}
