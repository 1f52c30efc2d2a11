package dev.espalier.editor.document.session;

import dev.espalier.ecs.internal.core.index.StoredTypeNames;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableBooleanValue;

/** A component that holds a feature's own state, and so is not shown or offered as an ordinary one. */
public enum BuiltInComponent {
    PAIRS("dev.espalier.ecs.relations.RelationPairs"),
    KIND("dev.espalier.ecs.kinds.OfKind"),
    CLUSTER("dev.espalier.ecs.clusters.InCluster"),
    UNLOADED("dev.espalier.ecs.clusters.EntityUnloaded"),
    EVICTED("dev.espalier.ecs.clusters.EntityEvicted"),
    PREFAB_INSTANCE("dev.espalier.ecs.prefabs.PrefabInstance"),
    PREFAB_PART("dev.espalier.ecs.prefabs.PrefabPart"),
    DISABLED("dev.espalier.ecs.toggle.EntityDisabled"),
    DISABLED_COMPONENTS("dev.espalier.ecs.toggle.ComponentsDisabled");

    private final String typeName;

    BuiltInComponent(String typeName) {
        this.typeName = typeName;
    }

    public static boolean covers(TypeDef type) {
        return Arrays.stream(values()).anyMatch(builtIn -> builtIn.typeName.equals(type.name()));
    }

    /** The full type name, for use in edits and queries. */
    public String typeName() {
        return typeName;
    }

    /** Whether a world has this feature. A world of another engine does not. */
    public boolean isIn(Schema schema) {
        return schema.find(typeName) != null;
    }

    public ObservableBooleanValue offeredBy(WorldSession session) {
        return Bindings.createBooleanBinding(() -> isIn(session.schema().getValue()), session.schema());
    }

    /** Whether these components, of an entity or a row, include this one. */
    public boolean isOn(Value.Struct components) {
        return !in(components).isNull();
    }

    /** One field of this component; the null value where the component is absent. */
    public Value field(Value.Struct components, String name) {
        return in(components) instanceof Value.Struct struct ? struct.get(name) : Value.ofNull();
    }

    /** A list field, which is empty where the component is absent. */
    public List<Value> items(Value.Struct components, String name) {
        return field(components, name) instanceof Value.Items list ? list.items() : List.of();
    }

    /** This component; the null value where it is absent. */
    public Value in(Value.Struct components) {
        return components.get(components.has(typeName) ? typeName : StoredTypeNames.shorten(typeName));
    }
}
