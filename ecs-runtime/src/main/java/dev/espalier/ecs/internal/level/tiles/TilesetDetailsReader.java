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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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

    /** As {@link #read}, but as it is stored, with any parts that do not fit; the null value if there is nothing. */
    public static Value readValue(WorldAccess world, long entity) {
        for (PoolAccess pool : world.poolsOf(entity)) {
            if (LayerCells.is(pool.type(), LayerCells.TILESET_DETAILS)) {
                return pool.read(entity);
            }
        }
        TilesetDetails imported = read(world, entity);
        return imported.isEmpty() ? Value.ofNull() : toValue(imported);
    }

    /** Copies of its lists, by which two details are compared. */
    public static List<List<?>> listsOf(TilesetDetails details) {
        TilesetDetails copy = details.copy();
        return List.of(copy.classes, copy.tiles, copy.terrainSets, copy.terrainTiles);
    }

    /** Equal for as long as {@link #read} gives equal details, and much quicker to get. */
    public static List<Object> version(WorldAccess world, long entity) {
        List<Object> parts = new ArrayList<>();
        for (PoolAccess pool : world.poolsOf(entity)) {
            if (pool.raw(entity) instanceof TilesetDetails details) {
                parts.add(listsOf(details));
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
        fieldsOf(value).fields().forEach((name, list) -> {
            for (Value item : itemsOf(list)) {
                TilesetDetails one = Objects.requireNonNullElseGet(withOnly(name, item), TilesetDetails::new);
                all.classes.addAll(one.classes);
                all.tiles.addAll(one.tiles);
                all.terrainSets.addAll(one.terrainSets);
                all.terrainTiles.addAll(one.terrainTiles);
            }
        });
        return all.copy();
    }

    /** The value to store in place of one that {@link #fromValue} read. It keeps the keys and items that were left out. */
    public static Value.Struct over(Value stored, TilesetDetails details) {
        Value.Struct old = fieldsOf(stored);
        Value.Struct.Builder merged = Value.struct().putAll(old);
        toValue(details).fields().forEach((name, list) -> {
            Map<Value, Value> asWritten = new HashMap<>();
            List<Value> misfits = new ArrayList<>();
            for (Value item : itemsOf(old.get(name))) {
                TilesetDetails one = withOnly(name, item);
                if (one == null) {
                    misfits.add(item);
                } else {
                    itemsOf(toValue(one).get(name)).forEach(understood -> asWritten.put(understood, item));
                }
            }
            List<Value> items = new ArrayList<>();
            itemsOf(list).forEach(item -> items.add(asWritten.getOrDefault(item, item)));
            items.addAll(misfits);
            merged.put(name, Value.items(items));
        });
        return merged.build();
    }

    /** Details that hold one item in one list; null if it does not fit. */
    private static @Nullable TilesetDetails withOnly(String list, Value item) {
        try {
            return TYPE.fromValue(
                    Value.struct().put(list, Value.items(List.of(item))).build(), null);
        } catch (ValueException misfit) {
            return null;
        }
    }

    private static Value.Struct fieldsOf(Value value) {
        return value instanceof Value.Struct struct ? struct : ValueTrees.EMPTY;
    }

    private static List<Value> itemsOf(Value value) {
        return value instanceof Value.Items list ? list.items() : List.of();
    }
}
