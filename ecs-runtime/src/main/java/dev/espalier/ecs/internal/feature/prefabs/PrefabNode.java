package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One entity of a prefab or of an instance. A reference in its components is a <em>key</em>: {@link #inner} for another
 * node, or {@link #outer} for an entity around the instance.
 *
 * @param parent null for the root
 * @param components by the full name of their type
 */
public record PrefabNode(
        String id, @Nullable String parent, @Nullable String name, Map<String, Value> components) {
    public PrefabNode {
        components = Collections.unmodifiableMap(new TreeMap<>(components));
    }

    public static String inner(String id) {
        return "." + id;
    }

    /** The key for a handle in a world, or for an id in a scene. */
    public static String outer(String target) {
        return ":" + target;
    }

    public static boolean isInner(String key) {
        return key.startsWith(".");
    }

    public static boolean isOuter(String key) {
        return key.startsWith(":");
    }

    /** The id, the handle or the position that a key was made from. */
    public static String bare(String key) {
        return key.substring(1);
    }

    /** Reads what {@link #toValue} wrote. */
    public static PrefabNode of(Value stored) {
        Value.Struct it = stored.asStruct();
        it.get("components").asStruct().fields().keySet().forEach(PrefabNode::requireTypeName);
        return new PrefabNode(
                it.get("id").asText(),
                optional(it.get("parent")),
                optional(it.get("name")),
                it.get("components").asStruct().fields());
    }

    static void requireTypeName(String type) {
        if (type.isEmpty() || type.equals(ValueTrees.ENTITY)) {
            throw new ValueException(FieldPath.root(), "a component needs the name of its type");
        }
    }

    static @Nullable String optional(Value text) {
        return text.isNull() ? null : text.asText();
    }

    public Value toValue() {
        Value.Struct.Builder all = Value.struct();
        components.forEach(all::put);
        return Value.struct()
                .put("id", id)
                .put("parent", parent)
                .put("name", name)
                .put("components", all.build())
                .build();
    }

    public PrefabNode with(Map<String, Value> newComponents) {
        return new PrefabNode(id, parent, name, newComponents);
    }

    /** Returns a copy with one component set, or removed if the value is null. */
    public PrefabNode with(String type, @Nullable Value value) {
        Map<String, Value> changed = new TreeMap<>(components);
        changed.compute(type, (key, old) -> value);
        return with(changed);
    }
}
