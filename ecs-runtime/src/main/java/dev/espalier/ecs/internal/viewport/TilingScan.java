package dev.espalier.ecs.internal.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.cells.Cells;
import dev.espalier.ecs.internal.cells.Layers;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies out a {@link Tiling}. */
final class TilingScan {
    private final List<Tiling.Layer> layers = new ArrayList<>();
    private final List<Tiling.Held> tilesets = new ArrayList<>();
    private @Nullable List<PoolAccess> pools;
    private int at;
    private int slot;

    /** Goes on until the deadline, and says whether it reached the end. */
    boolean step(WorldAccess world, long deadline) {
        if (pools == null) {
            pools = world.pools().stream()
                    .filter(pool -> Layers.isLayer(pool.type()) || Layers.is(pool.type(), Layers.TILESET))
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
        return new Tiling(layers, tilesets, source);
    }
}
