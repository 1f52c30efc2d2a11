package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.core.binding.ClassBinding;
import dev.espalier.ecs.internal.core.hierarchy.EntityTree;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.HookQueue;
import dev.espalier.ecs.internal.core.storage.ObjectStore;
import dev.espalier.ecs.internal.core.storage.PagedArray;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.access.InternalMembers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The components of one type in one world. Keep it in a field to skip the look-up by class; it stays valid for the life
 * of the world. Each operation takes constant time, and the most common ones also take {@link Entity#bits()}.
 *
 * <p>For a dead entity {@code has}, {@code find} and {@code remove} report that there is nothing; the others throw.
 */
@Opaque
public final class Pool<T> {
    static {
        InternalMembers.registerGetter(Pool.class, ComponentStore.class, (Pool<?> pool) -> pool.store);
        InternalMembers.registerSetter(
                Pool.class, Supplier.class, (Pool<?> pool, Supplier<?> spares) -> pool.spares = spares);
    }

    final ComponentStore store;
    final Class<T> type;
    final boolean holdsLists;

    /** Null unless the store keeps objects. */
    private final @Nullable PagedArray<Object> objects;

    private final ClassBinding<T> binding;
    private final SlotAllocator slots;
    private final EntityTree tree;
    private final LocalWorld world;
    private final PoolRegistry registry;

    @Nullable
    Supplier<?> spares;

    Pool(LocalWorld world, PoolRegistry registry, Class<T> type) {
        this.registry = registry;
        binding = world.stores().bind(type);
        store = world.stores().pool(binding);
        this.type = type;
        holdsLists = EntityCreator.isList(type);
        objects = store instanceof ObjectStore plain ? plain.pages() : null;
        slots = world.slots();
        tree = world.tree();
        this.world = world;
    }

    public Class<T> type() {
        return type;
    }

    /** How many entities have this component. */
    public int size() {
        return store.size();
    }

    public boolean has(long entity) {
        return slots.isCurrent(entity) && store.has((int) entity);
    }

    public boolean has(Entity entity) {
        return has(entity.bits());
    }

    /** The component, or null if the entity has none. */
    public @Nullable T find(long entity) {
        return slots.isCurrent(entity) ? at((int) entity) : null;
    }

    /** The component, or null if the entity has none. */
    public @Nullable T find(Entity entity) {
        return find(entity.bits());
    }

    /** The component, which the entity must have. A write to it is not observed; see {@link #amend}. */
    public T get(long entity) {
        T component = HookQueue.CHECKS ? find(entity) : at((int) entity);
        if (component == null) {
            throw slots.signals().violation(absent(entity));
        }
        return component;
    }

    /** As {@link #get}, for writing: where the type is tracked, it is marked as changed. No hook runs. */
    public T mut(long entity) {
        T component = get(entity);
        store.touch((int) entity);
        return component;
    }

    /** As {@link #get}, for writing: where the type is tracked, it is marked as changed. No hook runs. */
    public T mut(Entity entity) {
        return mut(entity.bits());
    }

    /** The component, which the entity must have. A write to it is not observed; see {@link #amend}. */
    public T get(Entity entity) {
        return get(entity.bits());
    }

    /** Adds a component that the entity must not have yet, and returns it. */
    public T add(long entity, T component) {
        store.add(requireAbsent(entity), checked(component));
        return component;
    }

    /** Adds a component that the entity must not have yet, and returns it. */
    public T add(Entity entity, T component) {
        return add(entity.bits(), component);
    }

    /** Adds a component, made from its position in the list, to each entity, or to none if one has it already. */
    public void addAll(List<Entity> entities, IntFunction<? extends T> components) {
        Object[] made = new Object[entities.size()];
        Arrays.setAll(made, i -> checked(components.apply(i)));
        BitSet listed = new BitSet();
        for (Entity entity : entities) {
            int slot = requireAbsent(entity.bits());
            if (listed.get(slot)) {
                throw slots.signals()
                        .violation(
                                Reason.ALREADY_PRESENT,
                                tree.describe(slot) + " is listed twice, and can have only one " + binding.label());
            }
            listed.set(slot);
        }
        slots.signals().together(() -> {
            int next = 0;
            for (Entity entity : entities) {
                store.add(entity.index(), made[next++]);
            }
        });
    }

    /** Adds or replaces a component, and returns it. */
    public T put(long entity, T component) {
        store.put(slots.require(entity), checked(component));
        return component;
    }

    /** Adds or replaces a component, and returns it. */
    public T put(Entity entity, T component) {
        return put(entity.bits(), component);
    }

    /** The component; an entity that has none gets the type's default first. */
    public T obtain(Entity entity) {
        T component = find(entity);
        if (component != null) {
            return component;
        }
        if (isSetAside(entity.bits())) {
            // The default would take the place of the component that was set aside.
            throw slots.signals().violation(absent(entity.bits()));
        }
        Object spare = spares == null ? null : spares.get();
        return add(entity, spare == null ? binding.info().newDefault() : type().cast(spare));
    }

    /** Replaces a component that the entity must have, and returns the old one. */
    public T replace(Entity entity, T component) {
        T old = get(entity);
        store.replace(entity.index(), checked(component));
        return old;
    }

    /** Edits a component in place so that hooks and tracking see the change, and returns it. */
    public T amend(Entity entity, Consumer<? super T> edit) {
        return update(entity, component -> {
            edit.accept(component);
            return component;
        });
    }

    /** Replaces a component with one made from it, as records need, and returns the new one. */
    public T update(Entity entity, UnaryOperator<T> change) {
        T component = change.apply(get(entity));
        replace(entity, component);
        return component;
    }

    /** Removes the component, and says whether there was one. */
    public boolean remove(long entity) {
        if (!has(entity)) {
            return false;
        }
        store.remove((int) entity);
        return true;
    }

    /** Removes the component, and says whether there was one. */
    public boolean remove(Entity entity) {
        return remove(entity.bits());
    }

    /**
     * Sets the order in which views visit this pool. The sort is stable and happens once: an entity that joins later
     * has no guaranteed position until the next sort. Packs keep the order.
     */
    public void sort(Comparator<? super T> comparator) {
        store.requireUnread();
        List<Integer> order =
                new ArrayList<>(Arrays.stream(store.slots()).boxed().toList());
        order.sort(Comparator.comparing(slot -> Objects.requireNonNull(at(slot)), comparator));
        store.setOrder(order.stream().mapToInt(Integer::intValue).toArray());
    }

    /** Goes back to slot order, which is the fastest to visit. */
    public void unsort() {
        store.setOrder(null);
    }

    @Override
    public String toString() {
        return binding.label() + " pool of " + size();
    }

    ClassBinding<T> binding() {
        return binding;
    }

    @SuppressWarnings("unchecked") // The store holds only what checked() let in, or what the binding decoded.
    @Nullable
    T at(int slot) {
        slots.noteLookup(slot);
        return (T) (objects != null ? objects.get(slot) : store.find(slot));
    }

    private int requireAbsent(long entity) {
        int slot = HookQueue.CHECKS ? slots.require(entity) : (int) entity;
        if (HookQueue.CHECKS && store.has(slot)) {
            throw slots.signals()
                    .violation(
                            Reason.ALREADY_PRESENT,
                            tree.describe(slot) + " already has a " + binding.label() + "; use put to replace it");
        }
        return slot;
    }

    private Object checked(T component) {
        Objects.requireNonNull(component, "a component cannot be null; use remove");
        if (registry.anyProvisional()) {
            var unused = binding.relink(component, Pool::requireReal);
        }
        return component;
    }

    private static long requireReal(long handle) {
        if (Commands.isProvisional(handle)) {
            throw SlotAllocator.notAlive(handle);
        }
        return handle;
    }

    private boolean isSetAside(long entity) {
        return EntityUnloader.isUnloaded(world, entity) && !EntityUnloader.stays(binding.def());
    }

    EcsException absent(long entity) {
        if (isSetAside(entity)) {
            return new EcsException(
                    Reason.NO_SUCH_COMPONENT,
                    tree.describe((int) entity) + " is unloaded, so it has no " + binding.label()
                            + " now; load its cluster first, or use find");
        }
        return slots.isAlive(entity)
                ? new EcsException(
                        Reason.NO_SUCH_COMPONENT,
                        tree.describe((int) entity) + " has no " + binding.label()
                                + "; use find or has where it may be absent, or obtain to add the default")
                : slots.whyNotAlive(entity);
    }
}
