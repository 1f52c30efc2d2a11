package dev.espalier.editor.scene.merge;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Puts an instance's removals where its other overrides are, as nulls: {@code overrides.sword} for an entity and {@code
 * overrides.sword.fields.Damage} for a component. A removal and an edit then have the same path.
 */
final class OverrideFolding {
    static final String KEY = "overrides";
    static final String FIELDS = "fields";
    static final String REMOVED = "removed";
    static final String WITHOUT = "without";
    static final String CHILDREN = "children";

    private OverrideFolding() {}

    static Value.Struct fold(Value.Struct entry) {
        if (SceneTree.text(entry, SceneTree.PREFAB) == null) {
            return entry;
        }
        return fold(eachPart(entry, part -> fold(withRefs(part), WITHOUT, FIELDS)), REMOVED, KEY);
    }

    static Value.Struct unfold(Value.Struct entry) {
        if (SceneTree.text(entry, SceneTree.PREFAB) == null) {
            return entry;
        }
        return eachPart(unfold(entry, REMOVED, KEY), part -> unfold(part, WITHOUT, FIELDS));
    }

    /** Changes each part's overrides, unless the part is removed. */
    static Value.Struct eachPart(Value.Struct entry, UnaryOperator<Value.Struct> change) {
        Value.Struct.Builder parts = Value.struct();
        SceneTree.part(entry, KEY).fields().forEach((id, part) -> {
            Value changed = part instanceof Value.Struct it ? change.apply(it) : part;
            SceneTree.putUnlessAbsent(parts, id, SceneTree.isEmptyContainer(changed) ? null : changed);
        });
        return SceneTree.withFilled(entry, KEY, parts.build());
    }

    /** Whether a null at this path of an entry means that something inherited is removed. */
    static boolean marksRemoval(String path) {
        if (!path.startsWith(KEY)) {
            return false;
        }
        try {
            List<FieldPath.Step> steps = FieldPath.parse(path).steps();
            return steps.size() == 2 || (steps.size() == 4 && steps.get(2).equals(new FieldPath.Key(FIELDS)));
        } catch (ValueException noPath) {
            return false;
        }
    }

    /** The reader takes an id with or without its {@code $entity}. */
    private static Value.Struct withRefs(Value.Struct part) {
        UnaryOperator<Value> ref = id -> id instanceof Value.Text text ? new Value.Ref(text.value()) : id;
        Value.Struct out = SceneTree.withFilled(
                part,
                CHILDREN,
                Value.items(
                        SceneTree.items(part.get(CHILDREN)).stream().map(ref).toList()));
        return out.has(SceneTree.PARENT) ? out.with(SceneTree.PARENT, ref.apply(out.get(SceneTree.PARENT))) : out;
    }

    /** A name that has overrides too stays in the list, so that neither is lost. */
    private static Value.Struct fold(Value.Struct holder, String list, String object) {
        Value.Struct folded = SceneTree.part(holder, object);
        List<Value> rest = new ArrayList<>();
        for (Value name : SceneTree.items(holder.get(list))) {
            if (folded.get(name.asText()).isNull()) {
                folded = folded.with(name.asText(), Value.ofNull());
            } else {
                rest.add(name);
            }
        }
        return SceneTree.withFilled(SceneTree.withFilled(holder, object, folded), list, Value.items(rest));
    }

    private static Value.Struct unfold(Value.Struct holder, String list, String object) {
        Value.Struct.Builder kept = Value.struct();
        Set<Value> names = new LinkedHashSet<>(SceneTree.items(holder.get(list)));
        SceneTree.part(holder, object).fields().forEach((name, value) -> {
            if (value.isNull()) {
                names.add(Value.of(name));
            } else {
                kept.put(name, value);
            }
        });
        return SceneTree.withFilled(
                SceneTree.withFilled(holder, object, kept.build()), list, Value.items(List.copyOf(names)));
    }
}
