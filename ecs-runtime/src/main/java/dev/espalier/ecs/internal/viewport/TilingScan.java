package dev.espalier.ecs.internal.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.cells.Cells;
import dev.espalier.ecs.internal.cells.Layers;
import dev.espalier.ecs.internal.tiles.Sheets;
import dev.espalier.ecs.level.ColorKey;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Copies out a {@link Tiling}. */
final class TilingScan {
    private static final String COLOR_KEY = ColorKey.class.getSimpleName();

    private final List<Tiling.Layer> layers = new ArrayList<>();
    private final List<Tiling.Held> tilesets = new ArrayList<>();
    private final Map<Long, Integer> colorKeys = new TreeMap<>();
    private final ImportMarks marks = new ImportMarks(new HashSet<>(), new HashSet<>());
    private @Nullable List<PoolAccess> pools;
    private int at;
    private int slot;

    /** Continues until the deadline, and returns whether it reached the end. */
    boolean step(WorldAccess world, long deadline) {
        if (pools == null) {
            pools = world.pools().stream()
                    .filter(pool -> Layers.isLayer(pool.type())
                            || Layers.is(pool.type(), Layers.TILESET)
                            || Layers.is(pool.type(), COLOR_KEY)
                            || ImportMarks.marksMap(pool.type())
                            || ImportMarks.marksBackdrop(pool.type()))
                    .toList();
        }
        while (at < pools.size()) {
            long entity = pools.get(at).next(slot);
            if (entity == Handles.NONE) {
                at++;
                slot = 0;
            } else {
                slot = Handles.index(entity) + 1;
                read(world, pools.get(at), entity);
                if (System.nanoTime() - deadline > 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private void read(WorldAccess world, PoolAccess pool, long entity) {
        if (pool.raw(entity) instanceof Value value && !(value instanceof Value.Struct)) {
            return;
        }
        if (ImportMarks.marksMap(pool.type()) || ImportMarks.marksBackdrop(pool.type())) {
            (ImportMarks.marksMap(pool.type()) ? marks.maps() : marks.backdrops()).add(entity);
            return;
        }
        if (Layers.is(pool.type(), COLOR_KEY)) {
            Value color = pool.read(entity).asStruct().get("color");
            colorKeys.put(
                    entity,
                    Sheets.colorKey(color instanceof Value.Text it ? new ColorKey(it.value()) : new ColorKey()));
            return;
        }
        String name = Objects.requireNonNullElse(world.tree().name(entity), Handles.text(entity));
        Tiling.Held held = new Tiling.Held(
                entity, name, pool.type().name(), LevelScan.source(world, entity), Layers.settings(pool, entity));
        if (!Layers.isLayer(pool.type())) {
            tilesets.add(held);
            return;
        }
        Cells cells = new Cells();
        String problem = "";
        try {
            cells = Layers.read(pool, entity);
        } catch (ValueException e) {
            problem = "cells" + e.path() + ": " + e.problem();
        }
        boolean numbers = Layers.is(pool.type(), Layers.INT_GRID);
        layers.add(new Tiling.Layer(held, numbers, cells.hash(), cells.bounds(), cells.reach(), problem));
    }

    Tiling finish(@Nullable String source) {
        return new Tiling(layers, tilesets, source, colorKeys, marks);
    }
}
