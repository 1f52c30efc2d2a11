package dev.espalier.editor.document.session;

import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableBooleanValue;

/** A component that holds a feature's own state, and so is not shown or offered as an ordinary one. */
public enum BuiltInComponent {
    PAIRS(TypeNames.RELATION_PAIRS),
    KIND(TypeNames.OF_KIND),
    CLUSTER(TypeNames.IN_CLUSTER),
    UNLOADED(TypeNames.ENTITY_UNLOADED),
    EVICTED(TypeNames.ENTITY_EVICTED),
    PREFAB_INSTANCE(TypeNames.PREFAB_INSTANCE),
    PREFAB_PART(TypeNames.PREFAB_PART),
    DISABLED(TypeNames.ENTITY_DISABLED),
    DISABLED_ITSELF(TypeNames.DISABLED_ITSELF),
    DISABLED_COMPONENTS(TypeNames.COMPONENTS_DISABLED);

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
        return components.get(components.has(typeName) ? typeName : TypeNames.shorten(typeName));
    }
}
