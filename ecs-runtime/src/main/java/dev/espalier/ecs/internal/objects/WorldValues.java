package dev.espalier.ecs.internal.objects;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.binding.SharedObjectStore;
import dev.espalier.ecs.internal.binding.StoredValues;
import dev.espalier.reflect.internal.kinds.Kinds;
import dev.espalier.reflect.internal.model.Encoder;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Resolves the shared objects that a world's components without a class refer to. Use it on the world's thread. */
public final class WorldValues {
    /** Beyond these limits a reference is left unresolved, as is one that closes a cycle. */
    private static final int MAX_DEPTH = 100;

    private static final int MAX_FOLLOWS = 10_000;
    private static final int TABLE_DEPTH = 2;

    private final WorldAccess world;
    private int follows;
    private @Nullable StoredValues values;

    public WorldValues(WorldAccess world) {
        this.world = world;
    }

    /** The pool of an entity's component, or of a global, by the key that {@link #keyOf} gives. */
    public static @Nullable PoolAccess poolOf(WorldAccess world, long entity, String key) {
        return entity == WorldAccess.GLOBALS || world.entities().isAlive(entity)
                ? world.poolsOf(entity).stream()
                        .filter(pool -> keyOf(pool).equals(key))
                        .findFirst()
                        .orElse(null)
                : null;
    }

    public static String keyOf(PoolAccess pool) {
        return pool.type().name() + (pool.globalName() == null ? "" : "#" + pool.globalName());
    }

    static long handleOf(@Nullable String holder) {
        return holder == null ? WorldAccess.GLOBALS : Handles.parse(holder);
    }

    StoredValues inPools() {
        if (values == null) {
            values = new StoredValues(world.schema(), (holder, key) -> {
                PoolAccess pool = poolOf(world, handleOf(holder), key);
                return pool == null ? null : pool.read(handleOf(holder));
            });
        }
        return values;
    }

    /** What the world keeps of an object beside its pools: a game has no tables, and a holder may be gone. */
    SharedObjectStore.@Nullable Stored kept(Value.Struct reference) {
        return world.sharedObjects().find(reference);
    }

    /** The value of the object that a reference names, with its {@code $type}; null if it is gone. */
    public @Nullable Value valueOf(Value.Struct reference) {
        Value pooled = inPools().valueOf(reference);
        SharedObjectStore.Stored kept = pooled == null ? kept(reference) : null;
        if (kept == null) {
            return pooled;
        }
        return kept.object() == null ? kept.whole() : new Encoder().encode(kept.model(), kept.object());
    }

    /**
     * A component without a class as a game would show it.
     *
     * @param whole false leaves collections as they are stored, for a table whose cells are written back
     */
    public Value shown(TypeDef type, Value component, boolean whole) {
        follows = 0;
        return StoredValues.differsFromView(component)
                ? shown(new Kind.Named(type.name()), component, whole, new ArrayList<>())
                : component;
    }

    private Value shown(Kind kind, Value stored, boolean whole, List<Value> above) {
        Schema schema = world.schema();
        if (stored instanceof Value.Items list && whole) {
            return Value.items(list.items().stream()
                    .map(item -> shown(Kinds.ofItem(schema, kind), item, true, above))
                    .toList());
        }
        if (!(stored instanceof Value.Struct struct)
                || struct.has(Trees.OBJECTS)
                || !(whole || schema.bare(kind) instanceof Kind.Named)) {
            return stored;
        }
        if (Trees.isAbsentEntity(struct)) {
            return Value.ofNull();
        }
        if (StoredValues.isWrapper(schema, kind, struct)) {
            return shown(kind, struct.get(Trees.BARE), whole, above);
        }
        Value reference = struct.without(Trees.TYPE);
        boolean cut =
                above.contains(reference) || above.size() > (whole ? MAX_DEPTH : TABLE_DEPTH) || follows > MAX_FOLLOWS;
        Value.Struct object = struct;
        if (struct.has(Trees.SHARED)) {
            if (cut || !(valueOf(struct) instanceof Value.Struct entry)) {
                return stored;
            }
            follows++;
            if (inPools().isBoxed(entry)) {
                above.add(reference);
                Value content = whole ? shown(kind, entry.get(Trees.BARE), true, above) : stored;
                above.remove(above.size() - 1);
                return content;
            }
            object = struct.has(Trees.TYPE) ? entry : entry.without(Trees.TYPE);
        }
        above.add(struct.has(Trees.SHARED) ? reference : Value.ofNull());
        Value.Struct.Builder fields = Value.struct();
        for (Map.Entry<String, Value> field : object.fields().entrySet()) {
            fields.put(
                    field.getKey(),
                    shown(Kinds.ofKey(schema, kind, object, field.getKey()), field.getValue(), whole, above));
        }
        above.remove(above.size() - 1);
        return fields.build();
    }
}
