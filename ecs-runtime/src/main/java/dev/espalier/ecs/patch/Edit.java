package dev.espalier.ecs.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of a patch: an immutable view of its form on the wire. An entity is given as a handle ({@code 12v3}), a
 * name path ({@code /Level/Hero}) or the {@code $label} of an earlier {@link #create} in the same patch, inside
 * references too. The entity {@link #GLOBALS} holds the world's globals as components named {@code Type} or {@code
 * Type#name}.
 */
public final class Edit {
    /** Stands for the world's globals in {@link #set}, {@link #put} and {@link #remove}. */
    public static final String GLOBALS = "globals";

    private final Value.Struct form;

    private Edit(Value.Struct form) {
        this.form = form;
    }

    /** Writes one place in a component that the entity has. */
    public static Edit set(String entity, String component, FieldPath path, Value value) {
        return new Edit(on("set", entity)
                .put("component", component)
                .put("path", path.toString())
                .put("value", value)
                .build());
    }

    /** Adds or replaces a component. Fields left out take their defaults. */
    public static Edit put(String entity, String component, Value value) {
        return new Edit(on("put", entity)
                .put("component", component)
                .put("value", value)
                .build());
    }

    /**
     * Writes cells of a {@code TileLayer} or an {@code IntGrid}. Each key is a column and a row, and its text the cells
     * from there to the right, with {@code .} to empty one: {@code {"4,-2": "7 7h ."}}.
     */
    public static Edit paint(String entity, String component, Value.Struct cells) {
        return new Edit(on("paint", entity)
                .put("component", component)
                .put("cells", cells)
                .build());
    }

    public static Edit remove(String entity, String component) {
        return new Edit(on("remove", entity).put("component", component).build());
    }

    /** Creates an entity, last under its parent. Its components may refer to its own label. */
    public static Edit create(String label, @Nullable String name, @Nullable String parent, Value.Struct components) {
        return new Edit(Value.struct()
                .put("op", "create")
                .put("label", label)
                .put("name", name)
                .put("parent", parent)
                .put("components", components)
                .build());
    }

    /**
     * Copies subtrees together, so that references among them point at the copies. Each copy lands after its
     * original, and is labelled with the text that named the original.
     */
    public static Edit duplicate(List<String> entities) {
        return new Edit(Value.struct()
                .put("op", "duplicate")
                .put("entities", Value.items(entities.stream().map(Value::of).toList()))
                .build());
    }

    /** Destroys one entity; its children become roots. */
    public static Edit destroy(String entity) {
        return new Edit(on("destroy", entity).build());
    }

    public static Edit destroySubtree(String entity) {
        return new Edit(on("destroy", entity).put("subtree", true).build());
    }

    /** Moves an entity to the end of a parent's children, or of the roots for null. */
    public static Edit reparent(String entity, @Nullable String parent) {
        return new Edit(on("reparent", entity).put("parent", parent).build());
    }

    /** Moves an entity so that it ends up at {@code index} among its new siblings, or last if there are fewer. */
    public static Edit reparent(String entity, @Nullable String parent, int index) {
        return new Edit(reparent(entity, parent).form.with("index", Value.of(index)));
    }

    public static Edit rename(String entity, @Nullable String name) {
        return new Edit(on("rename", entity).put("name", name).build());
    }

    /** Gives an entity a pair. Each end is an entity or a type's name; a pair that is there already keeps its data. */
    public static Edit relate(String entity, String relation, String target) {
        return new Edit(on("relate", entity)
                .put("relation", relation)
                .put("target", target)
                .build());
    }

    /** Gives an entity a pair with this data. Fields left out take their defaults. */
    public static Edit relate(String entity, String relation, String target, Value data) {
        return new Edit(relate(entity, relation, target).form.with("value", data));
    }

    /** Removes the pairs like this, of which there must be one. Either end may be {@code *}. */
    public static Edit unrelate(String entity, String relation, String target) {
        return new Edit(relate(entity, relation, target).form.with("op", Value.of("unrelate")));
    }

    /** Disables an entity and all below it. */
    public static Edit disable(String entity) {
        return new Edit(on("disable", entity).build());
    }

    public static Edit disable(String entity, String component) {
        return new Edit(on("disable", entity).put("component", component).build());
    }

    /** Enables an entity and all below it. */
    public static Edit enable(String entity) {
        return new Edit(on("enable", entity).build());
    }

    public static Edit enable(String entity, String component) {
        return new Edit(on("enable", entity).put("component", component).build());
    }

    /** Reads the form on the wire. Whether it makes sense is checked when it is applied. */
    public static Edit fromValue(Value form) {
        if (form instanceof Value.Struct struct && struct.get("op") instanceof Value.Text) {
            return new Edit(struct);
        }
        throw new EcsException(EcsException.Reason.BAD_EDIT, "an edit is an object with an \"op\", such as \"set\"");
    }

    private static Value.Struct.Builder on(String op, String entity) {
        return Value.struct().put("op", op).put("entity", entity);
    }

    /** The form on the wire. */
    public Value.Struct toValue() {
        return form;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Edit edit && form.equals(edit.form);
    }

    @Override
    public int hashCode() {
        return form.hashCode();
    }

    @Override
    public String toString() {
        return form.toString();
    }
}
