package dev.espalier.ecs.toggle;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.View;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.DisabledSubtrees;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.annotation.Opaque;

/**
 * Disables and enables. Views treat what is disabled as absent unless they {@linkplain View#includingDisabled ask for
 * it}; {@code get} and {@code has} still find it. Toggling is allowed while iterating, and counts from the next pass.
 */
@Opaque
public final class Toggles {
    private static final EntityDisabled DISABLED = new EntityDisabled();

    private final World world;
    private final LocalWorld inside;

    private Toggles(World world) {
        this.world = world;
        this.inside = WorldInternals.inside(world);
    }

    public static Toggles of(World world) {
        return new Toggles(world);
    }

    /** Disables an entity and all that is below it, or is put there later. */
    public Toggled disable(Entity entity) {
        return setSubtree(entity, true);
    }

    /** Enables an entity and all that is below it, except what was disabled on its own. */
    public Toggled enable(Entity entity) {
        return setSubtree(entity, false);
    }

    public Toggled disable(Entity entity, Class<?> component) {
        return setComponent(entity, component, true);
    }

    public Toggled enable(Entity entity, Class<?> component) {
        return setComponent(entity, component, false);
    }

    /** Whether the entity is alive and not disabled. */
    public boolean isEnabled(Entity entity) {
        return world.isAlive(entity) && !world.has(entity, EntityDisabled.class);
    }

    /** Whether the entity has the component and that is not disabled, whatever the entity itself is. */
    public boolean isEnabled(Entity entity, Class<?> component) {
        return world.has(entity, component)
                && !WorldInternals.store(world, component).isDisabled(entity.index());
    }

    private Toggled setSubtree(Entity entity, boolean disabled) {
        if (!world.isAlive(entity)) {
            return Toggled.MISSING;
        }
        ComponentStore tags = WorldInternals.store(world, EntityDisabled.class);
        long before = tags.version();
        inside.signals().together(() -> {
            int slot = entity.index();
            if (inside.tree().linked().get(slot)) {
                DisabledSubtrees.direct(inside).set(entity.bits(), disabled);
            } else if (disabled && !tags.has(slot)) {
                tags.add(slot, DISABLED);
            } else if (!disabled && tags.has(slot)) {
                tags.remove(slot);
            }
        });
        return tags.version() == before ? Toggled.UNCHANGED : Toggled.CHANGED;
    }

    private Toggled setComponent(Entity entity, Class<?> component, boolean disabled) {
        if (!world.has(entity, component)) {
            return Toggled.MISSING;
        }
        ComponentStore pool = WorldInternals.store(world, component);
        if (pool.isDisabled(entity.index()) == disabled) {
            return Toggled.UNCHANGED;
        }
        DisabledIndex.list(
                inside, WorldInternals.store(world, ComponentsDisabled.class), entity.index(), pool, disabled);
        return Toggled.CHANGED;
    }
}
