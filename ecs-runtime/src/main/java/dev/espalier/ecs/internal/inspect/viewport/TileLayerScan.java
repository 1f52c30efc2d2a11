package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.ResumablePoolScan;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.tiles.TilesetDetailsReader;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.ColorKey;
import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.SpriteFrames;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Copies out a {@link TileLayerSummary}. */
final class TileLayerScan {
    private static final String COLOR_KEY = ColorKey.class.getSimpleName();
    private static final List<Class<?>> EFFECTS =
            List.of(SpriteFrames.class, NineSlice.class, TextBlock.class, LayerParallax.class, LevelBounds.class);

    private final List<TileLayerSummary.Layer> layers = new ArrayList<>();
    private final List<TileLayerSummary.TileComponent> tilesets = new ArrayList<>();
    private final List<TileLayerSummary.Layer> automatic = new ArrayList<>();
    private final List<TileLayerSummary.TileComponent> rules = new ArrayList<>();
    private final List<TileLayerSummary.TileComponent> effects = new ArrayList<>();
    private final Map<Long, Integer> colorKeys = new TreeMap<>();
    private final ImportMarks marks = new ImportMarks(new TreeSet<>(), new TreeSet<>());
    private @Nullable ResumablePoolScan scan;

    /** Continues until the deadline, and returns whether it reached the end. */
    boolean step(WorldAccess world, long deadline) {
        if (scan == null) {
            scan = new ResumablePoolScan(world.pools().stream()
                    .filter(pool -> LayerCells.isLayer(pool.type())
                            || LayerCells.is(pool.type(), LayerCells.TILESET)
                            || LayerCells.is(pool.type(), LayerCells.TILE_RULES)
                            || LayerCells.is(pool.type(), COLOR_KEY)
                            || isEffect(pool.type())
                            || ImportMarks.marksMap(pool.type())
                            || ImportMarks.marksBackdrop(pool.type()))
                    .toList());
        }
        return scan.step(deadline, (pool, entity) -> read(world, pool, entity));
    }

    private static boolean isEffect(TypeDef type) {
        return EFFECTS.stream().anyMatch(effect -> LayerCells.is(type, effect.getSimpleName()));
    }

    private void read(WorldAccess world, PoolAccess pool, long entity) {
        if (pool.raw(entity) instanceof Value value && !(value instanceof Value.Struct)) {
            return;
        }
        if (ImportMarks.marksMap(pool.type()) || ImportMarks.marksBackdrop(pool.type())) {
            (ImportMarks.marksMap(pool.type()) ? marks.maps() : marks.backdrops()).add(entity);
            return;
        }
        if (LayerCells.is(pool.type(), COLOR_KEY)) {
            Value color = pool.read(entity).asStruct().get("color");
            colorKeys.put(
                    entity,
                    TilesetPictures.colorKey(
                            color instanceof Value.Text it ? new ColorKey(it.value()) : new ColorKey()));
            return;
        }
        String name = Objects.requireNonNullElse(world.tree().name(entity), HandleBits.text(entity));
        Value.Struct fields = LayerCells.settings(pool, entity);
        Value details =
                LayerCells.is(pool.type(), LayerCells.TILESET) ? TilesetDetailsReader.readValue(world, entity) : null;
        TileLayerSummary.TileComponent held = new TileLayerSummary.TileComponent(
                entity,
                name,
                pool.type().name(),
                LevelScan.source(world, entity),
                details == null || details.isNull() ? fields : fields.with(TileLayerSummary.DETAILS, details));
        if (!LayerCells.isLayer(pool.type())) {
            (details != null ? tilesets : isEffect(pool.type()) ? effects : rules).add(held);
            return;
        }
        Cells cells = new Cells();
        String problem = "";
        try {
            cells = LayerCells.read(pool, entity);
        } catch (ValueException e) {
            problem = "cells" + e.path() + ": " + e.problem();
        }
        boolean numbers = LayerCells.is(pool.type(), LayerCells.INT_GRID);
        (LayerCells.is(pool.type(), LayerCells.AUTO_TILES) ? automatic : layers)
                .add(new TileLayerSummary.Layer(held, numbers, cells.hash(), cells.bounds(), cells.reach(), problem));
    }

    TileLayerSummary finish(@Nullable String source) {
        return new TileLayerSummary(layers, tilesets, source, colorKeys, marks, automatic, rules, effects);
    }
}
