package dev.espalier.ecs.prefabs;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.prefabs.instance.InstanceFinder;
import dev.espalier.ecs.internal.feature.prefabs.instance.LiveInstance;
import dev.espalier.ecs.internal.feature.prefabs.instance.OverrideFilter;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prefabs are entities that views skip, and that instances inherit components and children from. An instance has its
 * own copies, so reading one costs nothing extra. Whatever it has changed, even by a direct field write, is an
 * override; everything else follows the prefab.
 *
 * <p>Change a prefab as any entity. A change to its components is followed at once, one to its names or hierarchy by
 * the end of the frame, and a direct field write at the next {@link #refresh}. The calls about overrides also work on
 * the instances of prefab files.
 */
@Opaque
public final class Prefabs {
    private final World world;
    private final LocalWorld inside;

    private Prefabs(World world) {
        this.world = world;
        this.inside = WorldInternals.inside(world);
    }

    public static Prefabs of(World world) {
        return new Prefabs(world);
    }

    /** Creates a prefab. Whatever is put below it becomes part of it. */
    public Entity create(Object... components) {
        Object[] all = Arrays.copyOf(components, components.length + 1, Object[].class);
        all[components.length] = new Prefab("");
        return world.create(all);
    }

    /** Turns an entity and all below it into a prefab. */
    public void makePrefab(Entity entity) {
        inside.slots().require(entity.bits());
        inside.signals()
                .together(() -> PrefabInstantiator.mark(inside, PrefabChangeObserver.of(inside).marks, entity.bits()));
    }

    /** Creates an instance as a new root. References among the prefab's entities point at the instance's. */
    public Entity instantiate(Entity prefab) {
        return instantiateAll(prefab, 1).get(0);
    }

    /** Creates many instances, or none. */
    public List<Entity> instantiateAll(Entity prefab, int count) {
        return instantiator(prefab).instantiate(count, HandleBits.NONE);
    }

    /** Makes an entity that has no components yet the root of a new instance. */
    public void instantiate(Entity prefab, Entity root) {
        inside.slots().require(root.bits());
        if (!inside.poolsOf(root.bits()).isEmpty()) {
            throw refusal(Reason.ALREADY_PRESENT, root, " has components already, so it cannot become an instance");
        }
        var unused = instantiator(prefab).instantiate(1, root.bits());
    }

    private PrefabInstantiator instantiator(Entity prefab) {
        requirePrefab(prefab);
        PrefabChangeObserver follower = PrefabChangeObserver.of(inside);
        PrefabInstantiator kept = follower.instantiators.get(prefab.bits());
        if (kept != null && kept.isCurrent()) {
            return kept;
        }
        if (!PrefabInstantiator.isLoaded(inside, prefab.bits())) {
            throw refusal(Reason.ILLEGAL_STATE, prefab, " is unloaded; load its cluster before making an instance");
        }
        if (follower.isOutOfDate() && !inside.scans().anyOpen()) {
            follower.follow();
        }
        PrefabInstantiator.mark(inside, follower.marks, prefab.bits());
        PrefabInstantiator made = new PrefabInstantiator(inside, follower.marks, prefab.bits());
        follower.instantiators.put(prefab.bits(), made);
        return made;
    }

    /** Creates an instance of one prefab as the last child of an entity in another. Refuses a cycle. */
    public Entity nest(Entity parent, Entity prefab) {
        requirePrefab(parent);
        requirePrefab(prefab);
        if (new PrefabRefreshPass(inside, PrefabChangeObserver.of(inside).marks)
                .reaches(prefab.bits(), parent.bits())) {
            throw refusal(Reason.CYCLE, prefab, " cannot go under " + describe(parent) + ": it would contain itself");
        }
        Entity instance = instantiate(prefab);
        world.hierarchy().adopt(parent, instance);
        makePrefab(instance);
        return instance;
    }

    /** The live prefab of this world that an entity is an instance of, or null. */
    public @Nullable Entity prefabOf(Entity instance) {
        PrefabInstance tie = world.find(instance, PrefabInstance.class);
        return tie != null && tie.prefab() != null && world.isAlive(tie.prefab()) ? tie.prefab() : null;
    }

    /** A prefab's instances, those in other prefabs included. It looks at every instance in the world. */
    public List<Entity> instances(Entity prefab) {
        return Arrays.stream(WorldInternals.store(world, PrefabInstance.class).slots())
                .mapToObj(slot -> Entity.of(inside.slots().handle(slot)))
                .filter(instance -> prefab.equals(prefabOf(instance)))
                .toList();
    }

    /**
     * The components that one entity of an instance overrides: {@code Health.hp} for a field, and {@code Loot} for one
     * that it added, replaced or removed.
     */
    public List<String> overrides(Entity entity) {
        LiveInstance instance = instanceOf(entity);
        String part = instance.parts().idOf(entity.bits());
        return instance.differences().changes().stream()
                .filter(change ->
                        change.part().equals(part) && !change.component().isEmpty())
                .map(change -> ValueTrees.place(instance.normalizer().shortName(change.component()), change.path()))
                .sorted()
                .toList();
    }

    /**
     * Reverts every override of the instance that an entity is in, and destroys the entities that were added to it. Its
     * root keeps its name, its cluster and the position of its {@code Transform2D}.
     */
    public void revert(Entity entity) {
        PrefabRefreshPass.applyWithoutUndo(inside, instanceOf(entity).revert(OverrideFilter.ALL));
    }

    /** Reverts one component of an entity to the prefab's, which may add or remove it. */
    public void revert(Entity entity, Class<?> component) {
        revert(entity, component, "");
    }

    /** Reverts one field to the prefab's value. A list is reverted whole. */
    public void revert(Entity entity, Class<?> component, String path) {
        LiveInstance instance = instanceOf(entity);
        String type = world.registry().type(component).name();
        OverrideFilter choice =
                new OverrideFilter(instance.parts().idOf(entity.bits()), null, type, FieldPath.parse(path));
        PrefabRefreshPass.applyWithoutUndo(inside, instance.revert(choice));
    }

    /** Turns the instance that an entity is in into plain entities, as they are now. */
    public void detach(Entity entity) {
        PrefabRefreshPass.applyWithoutUndo(inside, instanceOf(entity).detach());
    }

    /**
     * Makes every instance follow its prefab now, direct field writes included. Afterwards it throws if one could not:
     * its class rejects the result, or its prefab has been made to contain itself.
     */
    public void refresh() {
        PrefabRefreshPass pass = PrefabChangeObserver.of(inside).follow();
        for (EcsException failure : pass.failures().values()) {
            throw failure;
        }
        for (long instance : pass.cyclic()) {
            throw refusal(Reason.CYCLE, Entity.of(instance), " is inside its own prefab; move it out, or detach it");
        }
    }

    private LiveInstance instanceOf(Entity entity) {
        inside.slots().require(entity.bits());
        LiveInstance instance = new InstanceFinder(inside).require(entity.bits());
        if (!instance.parts().contains(entity.bits())) {
            throw refusal(Reason.ILLEGAL_STATE, entity, " was added to its instance, so it inherits nothing");
        }
        return instance;
    }

    private void requirePrefab(Entity entity) {
        inside.slots().require(entity.bits());
        if (!world.has(entity, Prefab.class)) {
            throw refusal(Reason.NO_SUCH_COMPONENT, entity, " is not a Prefab; use Prefabs.create or makePrefab");
        }
    }

    private String describe(Entity entity) {
        return WorldLookup.describe(inside.tree(), entity.bits());
    }

    private EcsException refusal(Reason reason, Entity entity, String problem) {
        return inside.signals().violation(reason, describe(entity) + problem);
    }
}
