package dev.espalier.ecs.internal.archive.objects;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.binding.SharedObjectStore;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.CopyScope;
import dev.espalier.reflect.internal.mapping.ObjectCopier;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;

/**
 * Copies several components at once. One without a class only names its shared objects, so those are copied beside it,
 * once each, as a game's objects would be. Use it on the world's thread.
 */
public final class SharedObjectCopier {
    private final WorldAccess world;
    private final CopyScope scope;
    private final SharedValueResolver values;
    private final Map<SharedObjects.Key, SharedObjects.Key> copies = new HashMap<>();
    private final Map<Long, Map<String, Value>> tables = new LinkedHashMap<>();
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private final Map<Long, Long> targets;
    private final Predicate<PoolAccess> isCopied;

    /**
     * @param targets by each entity whose components are copied, the entity that gets the copies
     * @param isCopied which of their components are
     */
    public SharedObjectCopier(
            WorldAccess world, Map<Long, Long> targets, Predicate<PoolAccess> isCopied, LongUnaryOperator relink) {
        this.world = world;
        this.targets = targets;
        this.isCopied = isCopied;
        this.scope = new CopyScope(relink);
        this.values = new SharedValueResolver(world);
    }

    /** The map of handles to copy each component with. */
    public CopyScope scope() {
        return scope;
    }

    /** A raw component that names the copies of its shared objects, and is otherwise still to be copied. */
    public Object prepare(Object raw, long target) {
        if (!(raw instanceof Value value)) {
            return raw;
        }
        Value renamed = rename(value, target);
        while (!waiting.isEmpty()) {
            waiting.remove().run();
        }
        return renamed;
    }

    private Value rename(Value value, long target) {
        return ValueTrees.mapShared(value, reference -> {
            SharedObjects.Key key = SharedObjects.Key.of(reference);
            return key == null
                    ? reference
                    : Value.struct()
                            .putAll(reference)
                            .putAll(copyOf(key, target).toValue())
                            .build();
        });
    }

    private SharedObjects.Key copyOf(SharedObjects.Key key, long target) {
        SharedObjects.Key copy = copies.get(key);
        if (copy == null) {
            long holder = targets.getOrDefault(key.holder(), target);
            Map<String, Value> table = tables.computeIfAbsent(holder, first -> new TreeMap<>());
            copy = new SharedObjects.Key(holder, key.name());
            for (int n = 2; table.containsKey(copy.name()) || values.valueOf(copy.toValue()) != null; n++) {
                copy = new SharedObjects.Key(holder, key.name() + "-" + n);
            }
            SharedObjects.Key fresh = copy;
            copies.put(key, fresh);
            table.put(fresh.name(), Value.ofNull());
            waiting.add(() -> table.put(fresh.name(), entry(key, fresh)));
        }
        return copy;
    }

    private Value entry(SharedObjects.Key key, SharedObjects.Key copy) {
        StoredValueNavigator.Location pooled = values.inPools().entry(key.toValue());
        SharedObjectStore.Stored kept = values.kept(key.toValue());
        Value stored = pooled != null ? pooled.value() : kept == null ? null : kept.alias();
        boolean copied = stored != null
                && SharedObjects.isAlias(stored)
                && targets.containsKey(key.holder())
                && world.poolsOf(key.holder()).stream()
                        .anyMatch(pool ->
                                isCopied.test(pool) && SharedObjects.isAliasOf(stored, pool.type(), false, null));
        Value alias = copied ? stored : null;
        SharedObjectStore.Stored built = kept != null && kept.object() != null ? kept : null;
        Value value = built != null ? built.whole() : values.valueOf(key.toValue());
        Value whole = value == null ? Value.ofNull() : relinked(rename(value, copy.holder()));
        if (RegistryInternals.servesGame(world.registry())) {
            SharedObjectStore.Stored own = new SharedObjectStore.Stored(alias, () -> whole, () -> whole);
            if (built != null) {
                own.built(built.model(), ObjectCopier.copy(built.model(), built.object(), scope));
            }
            world.sharedObjects().add(copy, own);
        }
        return alias != null ? alias : whole;
    }

    private Value relinked(Value value) {
        return ValueTrees.mapRefs(
                value, ref -> new Value.Ref(HandleBits.text(scope.applyAsLong(HandleBits.parse(ref.target())))));
    }

    /** In an open file, gives each holder of new objects its whole new table. */
    public void finish(BiConsumer<Long, Value> put) {
        if (!RegistryInternals.servesGame(world.registry())) {
            tables.forEach((holder, added) -> {
                Value old = values.inPools()
                        .root(HandleBits.text(holder), SharedObjects.NAME)
                        .value();
                put.accept(holder, SharedObjects.with(old, added));
            });
        }
    }
}
