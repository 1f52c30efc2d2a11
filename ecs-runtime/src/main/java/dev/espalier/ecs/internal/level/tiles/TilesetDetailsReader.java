package dev.espalier.ecs.internal.level.tiles;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;

/** Reads the details of a tileset's entity: its {@link TilesetDetails}, or else what an earlier import left there. */
public final class TilesetDetailsReader {
    private static final TypeInfo<TilesetDetails> TYPE = new Registry().type(TilesetDetails.class);

    private TilesetDetailsReader() {}

    /** The result may be the component itself, so do not change it. */
    public static TilesetDetails read(WorldAccess world, long entity) {
        List<PoolAccess> imported = new ArrayList<>();
        for (PoolAccess pool : world.poolsOf(entity)) {
            if (LayerCells.is(pool.type(), LayerCells.TILESET_DETAILS)) {
                return pool.raw(entity) instanceof TilesetDetails details ? details : fromValue(pool.read(entity));
            }
            if (ImportedTileNotes.isSource(pool.type().name())) {
                imported.add(pool);
            }
        }
        if (imported.isEmpty()) {
            return new TilesetDetails();
        }
        ImportedTileNotes notes = new ImportedTileNotes(world.schema());
        imported.forEach(pool -> notes.add(pool.type().name(), pool.read(entity)));
        return notes.finish();
    }

    /** Equal for as long as {@link #read} gives equal details, and much quicker to get. */
    public static List<Object> version(WorldAccess world, long entity) {
        List<Object> parts = new ArrayList<>();
        for (PoolAccess pool : world.poolsOf(entity)) {
            if (pool.raw(entity) instanceof TilesetDetails details) {
                TilesetDetails copy = details.copy();
                parts.add(List.of(copy.classes, copy.tiles, copy.terrainSets, copy.terrainTiles));
            } else if (LayerCells.is(pool.type(), LayerCells.TILESET_DETAILS)
                    || ImportedTileNotes.isSource(pool.type().name())) {
                parts.add(pool.raw(entity) instanceof Value value ? value : pool.read(entity));
            }
        }
        return parts;
    }

    public static Value.Struct toValue(TilesetDetails details) {
        return TYPE.toValue(details).asStruct();
    }

    /** Leaves out each item that does not fit its type, which the check of a world lists. */
    public static TilesetDetails fromValue(Value value) {
        TilesetDetails all = new TilesetDetails();
        (value instanceof Value.Struct struct ? struct : ValueTrees.EMPTY)
                .fields()
                .forEach((name, list) -> {
                    for (Value item : list instanceof Value.Items items ? items.items() : List.<Value>of()) {
                        try {
                            TilesetDetails one = TYPE.fromValue(
                                    Value.struct()
                                            .put(name, Value.items(List.of(item)))
                                            .build(),
                                    null);
                            all.classes.addAll(one.classes);
                            all.tiles.addAll(one.tiles);
                            all.terrainSets.addAll(one.terrainSets);
                            all.terrainTiles.addAll(one.terrainTiles);
                        } catch (ValueException misfit) {
                            // The other items are still of use.
                        }
                    }
                });
        return all.copy();
    }
}
