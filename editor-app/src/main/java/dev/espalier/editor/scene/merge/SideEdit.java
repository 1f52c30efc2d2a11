package dev.espalier.editor.scene.merge;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one side wrote at one place: a component, a global, an override, a removal, a parent or a prefab's path.
 *
 * @param entity null for a global
 * @param keys the path to the place in the entry or the head, in the form of {@link OverrideFolding#fold}
 */
record SideEdit(MergeSide side, @Nullable String entity, List<String> keys, Value value) {

    /** The places of an entry or a head, with their values. */
    static Map<List<String>, Value> placesIn(Value.Struct holder, boolean head) {
        Map<List<String>, Value> places = new LinkedHashMap<>();
        for (String key : head
                ? List.of(SceneTree.GLOBALS)
                : List.of(SceneTree.PARENT, SceneTree.PREFAB, SceneTree.COMPONENTS, OverrideFolding.KEY)) {
            if (holder.has(key) && (!key.equals(OverrideFolding.KEY) || holder.has(SceneTree.PREFAB))) {
                collect(List.of(key), holder.get(key), places);
            }
        }
        return places;
    }

    private static void collect(List<String> keys, Value value, Map<List<String>, Value> places) {
        boolean group = keys.size() == 1
                || (keys.get(0).equals(OverrideFolding.KEY)
                        && (keys.size() <= 3 || (keys.size() == 4 && keys.get(2).equals(OverrideFolding.FIELDS))));
        if (group && value instanceof Value.Struct struct) {
            struct.fields()
                    .forEach((key, inner) ->
                            collect(Stream.concat(keys.stream(), Stream.of(key)).toList(), inner, places));
        } else {
            places.put(keys, value);
        }
    }

    FieldPath path() {
        return new FieldPath(
                keys.stream().<FieldPath.Step>map(FieldPath.Key::new).toList());
    }

    /** The inner id of the part that it overrides or removes; null if it is not an override. */
    @Nullable
    String part() {
        return keys.get(0).equals(OverrideFolding.KEY) && keys.size() > 1 ? keys.get(1) : null;
    }

    /** The key of the component that it writes, or removes from a part; null if there is none. */
    @Nullable
    String component() {
        int at = part() == null ? 1 : 3;
        return keys.size() > at ? keys.get(at) : null;
    }

    /** The field that it overrides; the root for anything else. */
    FieldPath field() {
        return keys.size() == 5 ? FieldPath.parse(keys.get(4)) : FieldPath.root();
    }

    boolean isRemoval() {
        return value.isNull() && OverrideFolding.marksRemoval(path().toString());
    }

    boolean movesPart() {
        return part() != null && keys.size() == 3 && keys.get(2).equals(SceneTree.PARENT);
    }

    /** The component with only what this edit writes. A list appears in it with one item. */
    Value asComponent() {
        return ValueTrees.nested(field(), value);
    }
}
