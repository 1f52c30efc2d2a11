package dev.espalier.ecs.internal.inspect.diff;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.SavedIds;
import dev.espalier.ecs.internal.archive.objects.SharedValueResolver;
import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.TypeMatching;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an archive holds, with no handles: entities under the ids that a scene gives them. Immutable.
 *
 * @param entities parents before children, siblings in order
 */
public record SceneContents(Schema schema, Map<String, EntityContents> entities, EntityContents globals) {
    /** A name path shows only this many of its last names, so that a list of paths grows no faster than the scene. */
    public static final int MAX_PATH_DEPTH = 32;

    /** The live entities by the ids that they would be saved under, in the order of a scene. On the world's thread. */
    public static Map<String, Long> handlesOf(WorldAccess world) {
        long[] handles = WorldLookup.subtrees(world.tree(), HandleBits.NONE);
        @Nullable EntityOrigin[] origins = new EntityOrigin[handles.length];
        SavedOrigins identities = new SavedOrigins(world);
        Arrays.setAll(origins, row -> identities.of(handles[row]));
        String[] ids = SavedIds.of(new ArchiveRows(
                new int[handles.length],
                new String[handles.length],
                origins,
                world.entities().loads(),
                handles,
                null));
        Map<String, Long> byId = new LinkedHashMap<>();
        for (int row = 0; row < ids.length; row++) {
            byId.put(ids[row], handles[row]);
        }
        return byId;
    }

    /** The other way round: the ids by handle. */
    public static Map<String, String> idsOf(WorldAccess world) {
        Map<String, String> byHandle = new LinkedHashMap<>();
        handlesOf(world).forEach((id, handle) -> byHandle.put(HandleBits.text(handle), id));
        return byHandle;
    }

    /** Reads a whole world, such as an opened file. A dead reference becomes null. On the world's thread. */
    public static SceneContents of(WorldAccess world) {
        Map<Long, String> ids = new LinkedHashMap<>();
        handlesOf(world).forEach((id, handle) -> ids.put(handle, id));
        Map<String, EntityContents> entities = new LinkedHashMap<>();
        ids.forEach((handle, id) -> entities.put(
                id,
                new EntityContents(
                        id,
                        world.entities().origin(handle),
                        world.tree().name(handle),
                        ids.get(world.tree().parent(handle)),
                        components(world, handle, ids))));
        EntityContents globals = new EntityContents(
                EntityContents.GLOBALS, null, null, null, components(world, WorldAccess.GLOBALS, ids));
        return new SceneContents(world.schema(), Collections.unmodifiableMap(entities), globals);
    }

    private static Map<String, Value> components(WorldAccess world, long entity, Map<Long, String> ids) {
        Map<String, Value> components = new TreeMap<>();
        for (PoolAccess pool : world.poolsOf(entity)) {
            components.put(keyOf(pool), ValueTrees.mapRefs(pool.read(entity), ref -> {
                String id = ids.get(HandleBits.parse(ref.target()));
                return id == null ? Value.ofNull() : new Value.Ref(id);
            }));
        }
        return components;
    }

    /** A pool's key in {@link EntityContents#components}. */
    public static String keyOf(PoolAccess pool) {
        return SharedValueResolver.keyOf(pool);
    }

    /** An entity, or the globals. */
    public @Nullable EntityContents item(String id) {
        return id.equals(EntityContents.GLOBALS) ? globals : entities.get(id);
    }

    /** An entity's name path; one with no name stands in it as its id. */
    public String path(String id) {
        if (id.equals(EntityContents.GLOBALS)) {
            return "globals";
        }
        Deque<String> names = new ArrayDeque<>();
        for (EntityContents at = entities.get(id); at != null; at = entities.get(at.parent())) {
            if (names.size() == MAX_PATH_DEPTH) {
                return "…/" + String.join("/", names);
            }
            names.push(at.name() == null ? at.id() : at.name());
        }
        return names.isEmpty() ? id : "/" + String.join("/", names);
    }

    /**
     * Returns the same contents with another schema's names and canonical form. Two files that differ only in notation,
     * or in the defaults that they write out, are then equal.
     */
    public SceneContents readBy(Schema reader) {
        Schema both = merged(reader, schema);
        Map<String, String> keys = new HashMap<>();
        Map<String, EntityContents> read = new LinkedHashMap<>();
        entities.forEach((id, item) -> read.put(id, readBy(both, item, keys)));
        return new SceneContents(both, Collections.unmodifiableMap(read), readBy(both, globals, keys));
    }

    private static EntityContents readBy(Schema reader, EntityContents item, Map<String, String> keys) {
        Map<String, Value> components = new TreeMap<>();
        item.components().forEach((key, value) -> {
            String theirs = keys.computeIfAbsent(key, absent -> keyIn(reader, key));
            components.put(theirs, reader.conform(new Kind.Named(EntityContents.typeOf(theirs)), value, misfit -> {}));
        });
        return item.with(components);
    }

    /** The first schema's types, and those of the second that it has no match for. */
    public static Schema merged(Schema first, Schema second) {
        // Of two descriptions the later wins, with the subtypes of both.
        List<TypeDef> all = new ArrayList<>(second.types().stream()
                .filter(type -> !type.subtypes().isEmpty()
                        && first.candidates(type.name()).stream()
                                .anyMatch(own -> own.name().equals(type.name())))
                .toList());
        all.addAll(first.types());
        second.types().stream()
                .filter(type -> TypeMatching.find(first, type.name()) == null)
                .forEach(all::add);
        return Schema.of(all);
    }

    /** A component's key in a schema that may know its type by another name. */
    public static String keyIn(Schema schema, String component) {
        String name = EntityContents.typeOf(component);
        TypeDef type = TypeMatching.find(schema, name);
        return type == null ? component : type.name() + component.substring(name.length());
    }

    /** A copy with these changes made in order. One that finds nothing to change, or would make a cycle, is skipped. */
    public SceneContents with(List<EntityChange> changes) {
        MutableContents draft = new MutableContents(this);
        changes.forEach(draft::apply);
        return draft.toContents();
    }

    /** The entries with parents before children, from those under null. Those in or below a cycle are left out. */
    public static <T> Map<String, T> preorder(Map<String, T> entries, Map<@Nullable String, List<String>> children) {
        Map<String, T> ordered = new LinkedHashMap<>();
        Deque<String> waiting = new ArrayDeque<>(children.getOrDefault(null, List.of()));
        while (!waiting.isEmpty()) {
            String id = waiting.pop();
            ordered.put(id, entries.get(id));
            List<String> below = children.getOrDefault(id, List.of());
            for (int i = below.size() - 1; i >= 0; i--) {
                waiting.push(below.get(i));
            }
        }
        return ordered;
    }

    /** Whether a component has a value at a path, which may lead into a shared object. */
    public boolean holds(String id, String component, FieldPath path) {
        return valuesOf(schema, this::item)
                        .locate(id.equals(EntityContents.GLOBALS) ? null : id, component, path)
                        .value()
                != null;
    }

    static StoredValueNavigator valuesOf(Schema schema, Function<String, @Nullable EntityContents> items) {
        return new StoredValueNavigator(schema, (holder, key) -> {
            EntityContents item = items.apply(Objects.requireNonNullElse(holder, EntityContents.GLOBALS));
            return item == null ? null : item.components().get(key);
        });
    }
}
