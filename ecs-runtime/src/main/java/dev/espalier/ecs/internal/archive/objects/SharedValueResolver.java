package dev.espalier.ecs.internal.archive.objects;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.binding.SharedObjectStore;
import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.reflect.internal.mapping.ObjectEncoder;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Resolves the shared objects that a world's components without a class refer to. Use it on the world's thread. */
public final class SharedValueResolver {
    /** Beyond these limits a reference is left unresolved, as is one that closes a cycle. */
    private static final int MAX_DEPTH = 100;

    private static final int MAX_FOLLOWS = 10_000;
    private static final int TABLE_DEPTH = 2;

    private final WorldAccess world;
    private int follows;
    private @Nullable StoredValueNavigator values;

    public SharedValueResolver(WorldAccess world) {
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
        return holder == null ? WorldAccess.GLOBALS : HandleBits.parse(holder);
    }

    StoredValueNavigator inPools() {
        if (values == null) {
            values = new StoredValueNavigator(world.schema(), (holder, key) -> {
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
        return kept.object() == null ? kept.whole() : new ObjectEncoder().encode(kept.model(), kept.object());
    }

    /**
     * A component without a class as a game would show it.
     *
     * @param whole false leaves collections as they are stored, for a table whose cells are written back
     */
    public Value shown(TypeDef type, Value component, boolean whole) {
        follows = 0;
        return StoredValueNavigator.differsFromView(component)
                ? shown(new Kind.Named(type.name()), component, whole, new ArrayList<>())
                : component;
    }

    private Value shown(Kind kind, Value stored, boolean whole, List<Value> above) {
        Schema schema = world.schema();
        if (stored instanceof Value.Items list && whole) {
            return Value.items(list.items().stream()
                    .map(item -> shown(KindQueries.ofItem(schema, kind), item, true, above))
                    .toList());
        }
        if (!(stored instanceof Value.Struct struct)
                || struct.has(ValueTrees.OBJECTS)
                || !(whole || schema.bare(kind) instanceof Kind.Named)) {
            return stored;
        }
        if (ValueTrees.isAbsentEntity(struct)) {
            return Value.ofNull();
        }
        if (StoredValueNavigator.isWrapper(schema, kind, struct)) {
            return shown(kind, struct.get(ValueTrees.BARE), whole, above);
        }
        Value reference = struct.without(ValueTrees.TYPE);
        boolean cut =
                above.contains(reference) || above.size() > (whole ? MAX_DEPTH : TABLE_DEPTH) || follows > MAX_FOLLOWS;
        Value.Struct object = struct;
        if (struct.has(ValueTrees.SHARED)) {
            if (cut || !(valueOf(struct) instanceof Value.Struct entry)) {
                return stored;
            }
            follows++;
            if (inPools().isBoxed(entry)) {
                above.add(reference);
                Value content = whole ? shown(kind, entry.get(ValueTrees.BARE), true, above) : stored;
                above.remove(above.size() - 1);
                return content;
            }
            object = struct.has(ValueTrees.TYPE) ? entry : entry.without(ValueTrees.TYPE);
        }
        above.add(struct.has(ValueTrees.SHARED) ? reference : Value.ofNull());
        Value.Struct.Builder fields = Value.struct();
        for (Map.Entry<String, Value> field : object.fields().entrySet()) {
            fields.put(
                    field.getKey(),
                    shown(KindQueries.ofKey(schema, kind, object, field.getKey()), field.getValue(), whole, above));
        }
        above.remove(above.size() - 1);
        return fields.build();
    }
}
