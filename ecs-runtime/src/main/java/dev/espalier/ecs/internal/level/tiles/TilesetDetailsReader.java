package dev.espalier.ecs.internal.level.tiles;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the details of a tileset's entity: its {@link TilesetDetails}, or else what an earlier import left there. */
public final class TilesetDetailsReader {
    private static final Registry REGISTRY = new Registry();
    private static final TypeInfo<TilesetDetails> TYPE = REGISTRY.type(TilesetDetails.class);

    private record Encoded(List<Object> version, Value value) {}

    /** A viewport asks many times a second, on the game's thread, and a large tileset takes milliseconds to encode. */
    private static final Map<TilesetDetails, Encoded> ENCODED = Collections.synchronizedMap(new WeakHashMap<>());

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
                return pool.raw(entity) instanceof TilesetDetails details
                        ? encoded(pool, entity, details)
                        : pool.read(entity);
            }
        }
        TilesetDetails imported = read(world, entity);
        return imported.isEmpty() ? Value.ofNull() : toValue(imported);
    }

    private static Value encoded(PoolAccess pool, long entity, TilesetDetails details) {
        List<Object> version = Arrays.asList(listsOf(details), pool.extras(entity));
        Encoded known = ENCODED.get(details);
        if (known == null || !known.version.equals(version)) {
            known = new Encoded(version, pool.read(entity));
            ENCODED.put(details, known);
        }
        return known.value;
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
            Map<List<Value>, Value> earlier = new HashMap<>();
            List<Value> misfits = new ArrayList<>();
            for (Value item : itemsOf(old.get(name))) {
                TilesetDetails one = withOnly(name, item);
                if (one == null) {
                    misfits.add(item);
                } else {
                    itemsOf(toValue(one).get(name)).forEach(understood -> asWritten.put(understood, item));
                    earlier.put(identityOf(item), item);
                }
            }
            List<Value> items = new ArrayList<>();
            for (Value item : itemsOf(list)) {
                Value same = asWritten.get(item);
                items.add(
                        same != null
                                ? same
                                : Value.struct()
                                        .putAll(fieldsOf(earlier.getOrDefault(identityOf(item), item)))
                                        .putAll(fieldsOf(item))
                                        .build());
            }
            items.addAll(misfits);
            merged.put(name, Value.items(items));
        });
        return merged.build();
    }

    /** Details that hold one item in one list; null if it does not fit. */
    private static @Nullable TilesetDetails withOnly(String list, Value item) {
        try {
            Value one = Value.struct().put(list, Value.items(List.of(item))).build();
            return TYPE.fromValue(withKnownKeys(new Kind.Named(TYPE.name()), one), null);
        } catch (ValueException misfit) {
            return null;
        }
    }

    private static Value withKnownKeys(Kind kind, Value value) {
        if (kind instanceof Kind.ListOf list && value instanceof Value.Items items) {
            return Value.items(items.items().stream()
                    .map(it -> withKnownKeys(list.item(), it))
                    .toList());
        }
        TypeDef type = value instanceof Value.Struct ? REGISTRY.schema().structOf(kind, value) : null;
        if (type == null) {
            return value;
        }
        Value.Struct.Builder known = Value.struct();
        value.asStruct().fields().forEach((key, part) -> {
            FieldDef field = type.field(key);
            if (field != null || key.equals(ValueTrees.TYPE)) {
                known.put(key, field == null ? part : withKnownKeys(field.kind(), part));
            }
        });
        return known.build();
    }

    /** What two versions of one item have in common. */
    private static List<Value> identityOf(Value item) {
        return Stream.of("set", "id", "name").map(fieldsOf(item)::get).toList();
    }

    private static Value.Struct fieldsOf(Value value) {
        return value instanceof Value.Struct struct ? struct : ValueTrees.EMPTY;
    }

    private static List<Value> itemsOf(Value value) {
        return value instanceof Value.Items list ? list.items() : List.of();
    }
}
