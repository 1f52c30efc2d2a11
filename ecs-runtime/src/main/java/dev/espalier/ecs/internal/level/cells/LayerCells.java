package dev.espalier.ecs.internal.level.cells;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Accesses the cells of a {@code TileLayer}, an {@code IntGrid} or an {@code AutoTiles}, whether a pool holds it as an
 * object or a value.
 */
public final class LayerCells {
    public static final String TILE_LAYER = "TileLayer";
    public static final String INT_GRID = "IntGrid";
    public static final String AUTO_TILES = "AutoTiles";
    public static final String TILE_RULES = "TileRules";
    public static final String TILESET = "Tileset";
    public static final String TILESET_DETAILS = "TilesetDetails";
    public static final String FIELD = "cells";

    private static final int MAX_SHOWN_CELLS = 4096;

    private static final ClassValue<Field> FIELDS = new ClassValue<>() {
        @Override
        protected Field computeValue(Class<?> type) {
            try {
                Field field = type.getDeclaredField(FIELD);
                field.setAccessible(true);
                return field;
            } catch (NoSuchFieldException e) {
                throw new LinkageError(type + " is no layer", e);
            }
        }
    };

    private record Decoded(WeakReference<Value> value, Cells cells) {}

    /** A viewport asks many times a second, and a value is immutable, so each is decoded once while it lives. */
    private static final List<Decoded> DECODED = new ArrayList<>();

    private LayerCells() {}

    /** Whether a type is this standard component. An undeclared type of that name is; a game's own class is not. */
    public static boolean is(TypeDef type, String standard) {
        return type.form() == TypeDef.Form.UNTYPED
                ? type.name().equals(standard) || type.name().equals(TypeNames.STANDARD + standard)
                : TypeNames.isStandard(type.name()) && type.shortName().equals(standard);
    }

    /** Whether a type has cells. */
    public static boolean isLayer(TypeDef type) {
        return is(type, TILE_LAYER) || is(type, INT_GRID) || is(type, AUTO_TILES);
    }

    /** The cells of a layer object, not a copy. */
    public static Cells cellsOf(Object layer) {
        try {
            Cells cells = (Cells) FIELDS.get(layer.getClass()).get(layer);
            return cells != null ? cells : setCells(layer, new Cells());
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Makes a layer object use these cells, without copying them, and returns them. */
    public static Cells setCells(Object layer, Cells cells) {
        try {
            FIELDS.get(layer.getClass()).set(layer, cells);
            return cells;
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Cells to read, and not to write; throws {@code ValueException} if a value's are faulty. */
    public static Cells read(PoolAccess pool, long entity) {
        Object raw = pool.raw(entity);
        if (!(raw instanceof Value value)) {
            return cellsOf(raw);
        }
        Value runs = value.asStruct().get(FIELD);
        return runs.isNull() ? new Cells() : decoded(runs);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the content would cost as much as decoding it.
    private static Cells decoded(Value runs) {
        synchronized (DECODED) {
            DECODED.removeIf(entry -> entry.value.get() == null);
            for (Decoded entry : DECODED) {
                if (entry.value.get() == runs) {
                    return entry.cells;
                }
            }
            Cells cells = Cells.fromValue(runs);
            DECODED.add(new Decoded(new WeakReference<>(runs), cells));
            return cells;
        }
    }

    /** Every field but the cells, at a cost that does not depend on them. */
    public static Value.Struct settings(PoolAccess pool, long entity) {
        if (pool.raw(entity) instanceof Value value) {
            return value.asStruct().without(FIELD);
        }
        Value.Struct.Builder settings = Value.struct();
        for (FieldDef field : pool.type().fields()) {
            if (!field.name().equals(FIELD)) {
                settings.put(field.name(), pool.read(entity, FieldPath.root().key(field.name())));
            }
        }
        Value.Struct extras = pool.extras(entity);
        return (extras == null ? settings : settings.putAll(extras)).build();
    }

    /** A large layer with its cells opaque, which an edit treats as unchanged; null for any other component. */
    public static @Nullable Value brief(PoolAccess pool, long entity) {
        int size = pool.javaType() != null && isLayer(pool.type())
                ? read(pool, entity).size()
                : 0;
        return size <= MAX_SHOWN_CELLS
                ? null
                : settings(pool, entity)
                        .with(
                                FIELD,
                                Value.struct()
                                        .put(ValueTrees.OPAQUE, size + " cells")
                                        .build());
    }
}
