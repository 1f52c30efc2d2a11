package dev.espalier.ecs.internal.archive.objects;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.binding.HiddenHandles;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.ObjectMatcher;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches the shared objects of stored components to a game's live objects. Use it on the world's thread. */
public final class LiveObjectMatcher {
    private LiveObjectMatcher() {}

    /** The model of a pool whose components a save walks; null for one of values, or of a class that hides handles. */
    public static @Nullable TypeModel modelOf(WorldAccess world, @Nullable PoolAccess pool) {
        Class<?> type = pool == null ? null : pool.javaType();
        TypeInfo<?> info = type == null ? null : world.registry().type(type);
        return info == null || HiddenHandles.occurIn(info)
                ? null
                : RegistryInternals.entryOf(info).model();
    }

    /** A navigator over components, given by entity and key, whose references are handles. */
    public static StoredValueNavigator valuesOf(Schema schema, Map<Long, Map<String, Value>> stored) {
        return new StoredValueNavigator(
                schema,
                (holder, key) -> stored.getOrDefault(SharedValueResolver.handleOf(holder), Map.of())
                        .get(key));
    }

    /** Matches the objects of some stored entities, which the game may have changed or destroyed since. */
    public static Map<SharedObjects.Key, ObjectMatcher.Match> match(
            WorldAccess world, Map<Long, Map<String, Value>> stored) {
        ObjectMatcher matcher = new ObjectMatcher(valuesOf(world.schema(), stored)::valueOf);
        stored.forEach((entity, components) -> components.forEach((key, value) -> {
            if (key.equals(SharedObjects.NAME)) {
                SharedObjects.entriesOf(value).forEach((name, entry) -> {
                    ObjectMatcher.Match component = component(world, entity, entry);
                    if (component != null) {
                        matcher.put(new SharedObjects.Key(entity, name).toValue(), component);
                    }
                });
            } else if (ValueTrees.holdsShared(value)) {
                PoolAccess pool = SharedValueResolver.poolOf(world, entity, key);
                TypeModel model = modelOf(world, pool);
                if (pool != null && model != null) {
                    matcher.add(model, pool.raw(entity), value);
                }
            }
        }));
        Map<SharedObjects.Key, ObjectMatcher.Match> found = new LinkedHashMap<>();
        matcher.finish()
                .forEach((reference, match) ->
                        Stream.ofNullable(SharedObjects.Key.of(reference)).forEach(key -> found.put(key, match)));
        return found;
    }

    /** The component that an entry stands for, if it is such an entry and the game has that component. */
    public static ObjectMatcher.@Nullable Match component(WorldAccess world, long holder, Value entry) {
        boolean global = SharedObjects.isAlias(entry) && entry.asStruct().has(SharedObjects.GLOBAL);
        long owner = global ? WorldAccess.GLOBALS : holder;
        if (SharedObjects.isAlias(entry) && (global || world.entities().isAlive(owner))) {
            for (PoolAccess pool : world.poolsOf(owner)) {
                TypeModel model = SharedObjects.isAliasOf(entry, pool.type(), global, pool.globalName())
                        ? modelOf(world, pool)
                        : null;
                if (model != null) {
                    return new ObjectMatcher.Match(model.modelOf(pool.raw(owner)), pool.raw(owner));
                }
            }
        }
        return null;
    }

    /** The objects of an instance that its template shares, given the entity of each inner id. */
    public static Map<SharedObjects.Key, ObjectMatcher.Match> match(
            WorldAccess world, PrefabLink link, Map<String, Long> parts) {
        if (!link.base().text().contains(ValueTrees.SHARED)) {
            return Map.of();
        }
        ComponentNormalizer normalizer = new ComponentNormalizer(world.schema());
        Map<Long, Map<String, Value>> stored = new LinkedHashMap<>();
        for (PrefabNode node : link.template().nodes()) {
            Long entity = parts.get(node.id());
            if (entity != null) {
                Map<String, Value> components = stored.computeIfAbsent(entity, first -> new TreeMap<>());
                node.components()
                        .forEach((type, value) ->
                                components.put(normalizer.fullName(type), ValueTrees.mapRefs(value, ref -> {
                                    Long part = PrefabNode.isInner(ref.target())
                                            ? parts.get(PrefabNode.bare(ref.target()))
                                            : null;
                                    return part == null ? Value.ofNull() : new Value.Ref(HandleBits.text(part));
                                })));
            }
        }
        return match(world, stored);
    }

    /** The same for each instance of a prefab file among some entities, so that a save names them as the prefab does. */
    public static Map<SharedObjects.Key, ObjectMatcher.Match> inInstances(
            WorldAccess world, List<PoolAccess> pools, LongPredicate isSaved) {
        Map<SharedObjects.Key, ObjectMatcher.Match> found = new LinkedHashMap<>();
        Map<String, PrefabLink.Base> bases = new HashMap<>();
        for (PoolAccess roots : pools) {
            if (roots.type().name().equals(TypeNames.PREFAB_INSTANCE)
                    && RegistryInternals.servesGame(world.registry())) {
                for (long root : Arrays.stream(roots.occupied())
                        .mapToLong(roots::next)
                        .filter(isSaved)
                        .toArray()) {
                    PrefabLink link = PrefabLink.of(roots.read(root), bases);
                    if (link != null && link.isFile() && link.base().text().contains(ValueTrees.SHARED)) {
                        found.putAll(match(world, link, partsOf(world, root, link, isSaved)));
                    }
                }
            }
        }
        return found;
    }

    private static Map<String, Long> partsOf(WorldAccess world, long root, PrefabLink link, LongPredicate isSaved) {
        Map<String, Long> parts = new HashMap<>(Map.of(link.template().root(), root));
        Deque<Long> waiting = new ArrayDeque<>(List.of(root));
        while (!waiting.isEmpty()) {
            for (long child : world.tree().children(waiting.remove(), 0, Integer.MAX_VALUE)) {
                PoolAccess marks = SharedValueResolver.poolOf(world, child, TypeNames.PREFAB_PART);
                String id = marks == null || !isSaved.test(child) ? null : PrefabLink.partId(marks.read(child));
                if (id != null && parts.putIfAbsent(id, child) == null) {
                    waiting.add(child);
                }
            }
        }
        return parts;
    }
}
