package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.DisabledSubtrees;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;

/** {@code enable} and {@code disable}, as edits of the components that keep that state. */
final class ToggleEdits {
    private final WorldAccess world;
    private final ComponentEdits components;

    ToggleEdits(WorldAccess world, ComponentEdits components) {
        this.world = world;
        this.components = components;
    }

    List<Edit> subtree(long top, boolean disabled) {
        var unused = pool(TypeNames.ENTITY_DISABLED);
        List<Edit> inverse = new ArrayList<>();
        new DisabledSubtrees(
                        world,
                        (entity, tag, present) -> inverse.add(
                                present
                                        ? components.put(
                                                entity, tag, Value.struct().build(), false)
                                        : components.remove(entity, tag)))
                .set(top, disabled);
        return inverse;
    }

    List<Edit> component(long entity, String component, boolean disabled) {
        PoolAccess lists = pool(TypeNames.COMPONENTS_DISABLED);
        TypeDef type = WorldLookup.poolHolding(world, entity, component).type();
        List<Value> names = new ArrayList<>(
                lists.has(entity) ? lists.read(entity).asStruct().get("types").asList() : List.of());
        boolean was = names.removeIf(name -> type.equals(world.schema().find(name.asText())));
        if (was == disabled) {
            return List.of();
        }
        if (disabled) {
            names.add(Value.of(type.name()));
        }
        if (names.isEmpty()) {
            components.remove(entity, TypeNames.COMPONENTS_DISABLED);
        } else {
            components.put(
                    entity,
                    TypeNames.COMPONENTS_DISABLED,
                    Value.struct().put("types", Value.items(names)).build(),
                    false);
        }
        String text = HandleBits.text(entity);
        return List.of(disabled ? Edit.enable(text, component) : Edit.disable(text, component));
    }

    private PoolAccess pool(String name) {
        TypeDef type = world.schema().find(name);
        if (type == null) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE, "a world of " + world.engine() + " has no disabled state");
        }
        return world.pool(type);
    }
}
