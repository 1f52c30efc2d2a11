package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * An override: one way in which an instance differs from its prefab.
 *
 * @param part the inner id of the entity
 * @param component a type's full name, or empty
 */
public record PrefabOverride(Kind kind, String part, String component, FieldPath path, Value value) {
    /** In the order in which changes apply. */
    public enum Kind {
        /**
         * The value is a {@link PrefabNode}. Used only when applying to a prefab, since a scene lists an added entity on its
         * own.
         */
        ADDED_ENTITY,
        NAME,
        /** The value refers to another part. */
        PARENT,
        REMOVED_ENTITY,
        /** The value lists references to the children. */
        ORDER,
        REMOVED_COMPONENT,
        /** A component that was added, or replaced whole. */
        COMPONENT,
        FIELD;

        /** Its name in stored data and on the wire. */
        public String text() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** Reads what {@link #text} wrote. */
        public static Kind of(Value text) {
            List<String> all = Arrays.stream(values()).map(Kind::text).toList();
            if (!all.contains(text.asText())) {
                throw ValueException.expected("one of " + String.join(", ", all), text);
            }
            return values()[all.indexOf(text.asText())];
        }
    }

    public static PrefabOverride of(Kind kind, String part, Value value) {
        return new PrefabOverride(kind, part, "", FieldPath.root(), value);
    }

    public static PrefabOverride of(Kind kind, String part, String component, Value value) {
        return new PrefabOverride(kind, part, component, FieldPath.root(), value);
    }

    /** Reads what {@link #toValue} wrote. */
    public static PrefabOverride of(Value stored) {
        Value.Struct it = stored.asStruct();
        return new PrefabOverride(
                        Kind.of(it.get("kind")),
                        it.get("part").asText(),
                        it.get("component").asText(),
                        FieldPath.parse(it.get("path").asText()),
                        it.get("value"))
                .checked();
    }

    /** Throws {@link ValueException} if a change from a file could not be written again. */
    public PrefabOverride checked() {
        if (kind == Kind.COMPONENT || kind == Kind.REMOVED_COMPONENT || kind == Kind.FIELD) {
            PrefabNode.requireTypeName(component);
        }
        if ((kind == Kind.ORDER && !(value instanceof Value.Items))
                || (kind == Kind.NAME && !value.isNull() && !(value instanceof Value.Text))) {
            throw ValueException.expected(kind == Kind.ORDER ? "a list of children" : "a name", value);
        }
        if (ValueTrees.depth(value) > ResourceLimit.NESTING.value()) {
            throw new ValueException(FieldPath.root(), ResourceLimit.NESTING.refusal("a nested value"));
        }
        return this;
    }

    public Value.Struct toValue() {
        return Value.struct()
                .put("kind", kind.text())
                .put("part", part)
                .put("component", component)
                .put("path", path.toString())
                .put("value", value)
                .build();
    }

    public PrefabOverride withValue(Value newValue) {
        return new PrefabOverride(kind, part, component, path, newValue);
    }

    public PrefabOverride withPart(String id) {
        return new PrefabOverride(kind, id, component, path, value);
    }

    public PrefabOverride withComponent(String type) {
        return new PrefabOverride(kind, part, type, path, value);
    }

    public PrefabOverride mapRefs(Function<String, Value> refs) {
        return withValue(ValueTrees.mapRefs(value, ref -> refs.apply(ref.target())));
    }

    /** Whether the two changes affect the same place. */
    public boolean overlaps(PrefabOverride other) {
        if (!part.equals(other.part)) {
            return false;
        }
        if (kind == Kind.REMOVED_ENTITY || other.kind == Kind.REMOVED_ENTITY) {
            return true;
        }
        return component.equals(other.component) && (component.isEmpty() ? kind == other.kind : touches(other.path));
    }

    /** Whether its path leads through this one, or this one through it. */
    public boolean touches(FieldPath other) {
        int shared = Math.min(path.steps().size(), other.steps().size());
        return path.prefix(shared).equals(other.prefix(shared));
    }
}
