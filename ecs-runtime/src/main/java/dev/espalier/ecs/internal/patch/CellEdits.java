package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.level.cells.CellChunk;
import dev.espalier.ecs.internal.level.cells.CellRuns;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.HashSet;
import java.util.Set;

/** The {@code paint} edit, whose cost and inverse are as large as the stroke and not as the layer. */
final class CellEdits {
    private CellEdits() {}

    static Edit paint(PatchJournal journal, long entity, String component, Value runs) {
        PoolAccess pool = WorldLookup.poolHolding(journal.world(), entity, component);
        if (!LayerCells.isLayer(pool.type())) {
            throw EditArguments.bad("paint changes a TileLayer or an IntGrid, and " + component + " is neither");
        }
        Cells before;
        Cells oldChunks = new Cells();
        Cells newChunks = new Cells();
        try {
            before = LayerCells.read(pool, entity);
            Set<Long> taken = new HashSet<>();
            CellRuns.read(runs, (x, y, content) -> {
                if (taken.add(Cells.key(x >> CellChunk.BITS, y >> CellChunk.BITS))) {
                    oldChunks.takeChunk(before, x, y);
                    newChunks.takeChunk(before, x, y);
                }
                newChunks.set(x, y, content);
            });
        } catch (ValueException e) {
            String where = WorldLookup.describe(journal.world().tree(), entity) + " " + component;
            throw new EcsException(EcsException.Reason.BAD_VALUE, where + ", cells" + e.path() + ": " + e.problem(), e);
        }
        Value.Struct back = newChunks.changesTo(oldChunks);
        Object raw = pool.raw(entity);
        if (raw instanceof Value value) {
            Cells after = before.copy();
            CellRuns.read(runs, after::set);
            Value painted = value.asStruct().with(LayerCells.FIELD, after.toValue());
            journal.swap(entity, new HeldComponent(pool, painted, pool.extras(entity)));
        } else {
            // The layer stays the same object, as the game may hold it.
            journal.onRollback(() -> CellRuns.read(back, before::set));
            CellRuns.read(runs, before::set);
            journal.swap(entity, HeldComponent.of(pool, entity));
        }
        return Edit.paint(WorldLookup.text(entity), component, back);
    }
}
