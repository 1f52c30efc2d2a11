package dev.espalier.ecs.kinds;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.index.SparseSlotSet;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.kinds.KindIndex;
import dev.espalier.ecs.internal.feature.kinds.OfKind;
import dev.espalier.reflect.annotation.Opaque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Creates entities of a kind, and finds them again. An entity has at most one kind, which is saved with it. */
@Opaque
public final class Kinds {
    private final World world;
    private final LocalWorld inside;
    private final KindIndex index;

    private Kinds(World world) {
        this.world = world;
        this.inside = WorldInternals.inside(world);
        this.index = KindIndex.of(inside);
    }

    public static Kinds of(World world) {
        return new Kinds(world);
    }

    /** Matches the entities of this kind. */
    public static Filter is(Class<? extends EntityKind> kind) {
        return WorldInternals.filter((world, reads) -> {
            KindIndex index = KindIndex.of(world);
            String name = index.names().of(kind);
            return SparseSlotSet.condition(() -> index.members(name));
        });
    }

    /** Matches the entities of any other kind, and of none. */
    public static Filter isNot(Class<? extends EntityKind> kind) {
        return is(kind).negate();
    }

    /** Matches the entities of one of these kinds. */
    @SafeVarargs
    public static Filter isAny(Class<? extends EntityKind>... kinds) {
        Filter any = Filter.any();
        for (Class<? extends EntityKind> kind : kinds) {
            any = any.or(is(kind));
        }
        return any;
    }

    /**
     * Creates an entity with what the kind builds and then these components, which override the kind's own. If either
     * fails, the entity is not created. Entities of one kind get neighbouring slots, so a pass over them is dense.
     */
    public Entity create(EntityKind kind, Object... components) {
        String name =
                index.names().of(kind instanceof Enum<?> constant ? constant.getDeclaringClass() : kind.getClass());
        int mark = inside.signals().hold();
        Entity entity = Entity.NONE;
        try {
            entity = Entity.of(inside.entities().createIn(name));
            index.store().add(entity.index(), new OfKind(name));
            kind.build(world.entity(entity));
            for (Object component : components) {
                world.put(entity, component);
            }
        } catch (RuntimeException | Error e) {
            try {
                world.destroySubtree(entity);
            } finally {
                inside.signals().discard(mark);
            }
            throw e;
        }
        inside.signals().release();
        return entity;
    }

    /** Whether the entity is alive and of this kind. */
    public boolean is(Entity entity, Class<? extends EntityKind> kind) {
        return index.names().of(kind).equals(nameOf(entity));
    }

    /** The short name of the entity's kind; null if it has none or is dead. */
    public @Nullable String nameOf(Entity entity) {
        return world.isAlive(entity) ? index.kindOf(entity.index()) : null;
    }

    /** Calls a hook once an entity of this kind is complete, whether it was created, copied, loaded or restored. */
    public Connection onCreate(Class<? extends EntityKind> kind, Consumer<Entity> hook) {
        return watch(kind, true, hook);
    }

    /** Calls a hook after an entity of this kind was destroyed or unloaded, or an editor gave it another kind. */
    public Connection onDestroy(Class<? extends EntityKind> kind, Consumer<Entity> hook) {
        return watch(kind, false, hook);
    }

    private Connection watch(Class<? extends EntityKind> kind, boolean arrivals, Consumer<Entity> hook) {
        String name = index.names().of(kind);
        return index.watchers().connect((slot, changed, joined) -> {
            Entity entity = Entity.of(inside.slots().handle(slot));
            return joined == arrivals && changed.equals(name) ? () -> hook.accept(entity) : null;
        })::run;
    }
}
