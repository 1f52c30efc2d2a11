package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.storage.SlotLimits;
import dev.espalier.ecs.internal.core.world.EntityLifecycle;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.MessageBus;
import dev.espalier.ecs.internal.patch.EntityDuplicator;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.access.InternalMembers;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Entities, their components, and the systems that run on them. Any object is a component, and its class is its type.
 *
 * <p>A world and all that it hands out belong to one thread at a time. A call that is refused throws
 * {@link EcsException} and changes nothing. The component methods here are those of {@link Pool}, after a look-up by
 * class.
 */
@Opaque
public final class World implements AutoCloseable {
    static {
        InternalMembers.registerGetter(World.class, LocalWorld.class, World::local);
    }

    private final Systems systems = new Systems(this);
    private final WorldFrameLoop loop = new WorldFrameLoop(systems);
    private final ViewCache shared = new ViewCache(this);
    private final Commands deferred = new Commands(this, true);
    private final MessageBus bus = new MessageBus(systems::dispatch);
    private final LocalWorld local;
    private final SlotAllocator slots;
    private final EntityLifecycle entities;
    private final PoolRegistry pools;
    private final EntityCreator creation;
    private final Hierarchy hierarchy;

    /** An empty world named {@code world}, with a registry of its own. */
    public World() {
        this(builder());
    }

    private World(Builder options) {
        Registry registry = options.registry == null ? new Registry() : options.registry;
        Consumer<ComponentStore> onNewPool =
                options.destroyEmpty ? pool -> pool.observe(new EmptyEntityDestroyer(this)) : pool -> {};
        local = new LocalWorld(
                new LocalWorld.Options(options.name, registry, options.uniqueNames, options.limits, onNewPool), loop);
        local.extensions().get(World.class, same -> this);
        local.extensions().get(MessageBus.class, same -> bus);
        slots = local.slots();
        entities = local.entities();
        pools = new PoolRegistry(local);
        creation = new EntityCreator(local, pools);
        hierarchy = new Hierarchy(local);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The name that the inspector lists it by. */
    public String name() {
        return local.name();
    }

    /** The registry in which this world's types are configured. */
    public Registry registry() {
        return local.registry();
    }

    /** Creates an entity with these components, which must be of different types. */
    public Entity create(Object... components) {
        return Entity.of(creation.create(components));
    }

    /** As {@link #create}, but gives null if the world has no slot left; see {@link Builder#handleBits}. */
    public @Nullable Entity tryCreate(Object... components) {
        return slots.isFull() ? null : create(components);
    }

    /** Creates many entities, or none. Each gets the components that {@code components} gives for its number. */
    public List<Entity> createAll(int count, IntFunction<? extends Collection<?>> components) {
        return creation.createAll(count, components);
    }

    /** Creates an entity and starts a chain on it. */
    public BoundEntity spawn(Object... components) {
        return entity(create(components));
    }

    /** Starts a chain on an entity. */
    public BoundEntity entity(Entity entity) {
        return new BoundEntity(this, entity);
    }

    /** A new root with the entity's name and deep copies of its components. References to itself follow the copy. */
    public Entity duplicate(Entity entity) {
        return Entity.of(EntityDuplicator.asRoot(local, alive(entity), false));
    }

    /** Copies an entity and all below it as a new root. References among them point at the copies. */
    public Entity duplicateSubtree(Entity entity) {
        return Entity.of(EntityDuplicator.asRoot(local, alive(entity), true));
    }

    /** Destroys an entity, and says whether it was alive. Its children become roots. */
    public boolean destroy(Entity entity) {
        boolean alive = isAlive(entity);
        if (alive) {
            entities.destroy(entity.index());
        }
        return alive;
    }

    /** Destroys an entity and all below it, and says whether it was alive. */
    public boolean destroySubtree(Entity entity) {
        boolean alive = isAlive(entity);
        if (alive) {
            entities.destroySubtree(WorldLookup.subtrees(local.tree(), entity.bits()));
        }
        return alive;
    }

    /** Destroys those of these entities that are alive, and says how many. For many, this is faster than a loop. */
    public int destroyAll(Collection<Entity> doomed) {
        int before = size();
        entities.destroyInAnyOrder(doomed, Entity::bits);
        return before - size();
    }

    public boolean isAlive(Entity entity) {
        return slots.isAlive(entity.bits());
    }

    /** The number of live entities. */
    public int size() {
        return slots.count();
    }

    /** The components of one type, for hot paths. */
    public <T> Pool<T> pool(Class<T> type) {
        return pools.of(type);
    }

    /** Adds a component of a type that the entity must not have yet, and returns it. */
    public <T> T add(Entity entity, T component) {
        return pools.holding(component).add(entity, component);
    }

    /** Adds or replaces a component, and returns it. */
    public <T> T put(Entity entity, T component) {
        return pools.holding(component).put(entity, component);
    }

    /** Replaces a component that the entity must have, and returns the old one. */
    public <T> T replace(Entity entity, T component) {
        return pools.holding(component).replace(entity, component);
    }

    /** The component; an entity that has none gets the type's default first. */
    public <T> T obtain(Entity entity, Class<T> type) {
        return pool(type).obtain(entity);
    }

    /** Edits a component in place so that hooks and tracking see the change, and returns it. */
    public <T> T amend(Entity entity, Class<T> type, Consumer<? super T> edit) {
        return pool(type).amend(entity, edit);
    }

    /** Replaces a component with one made from it, as records need, and returns the new one. */
    public <T> T update(Entity entity, Class<T> type, UnaryOperator<T> change) {
        return pool(type).update(entity, change);
    }

    /** Removes a component, and says whether there was one. */
    public boolean remove(Entity entity, Class<?> type) {
        return pool(type).remove(entity);
    }

    /** The component, which the entity must have. */
    public <T> T get(Entity entity, Class<T> type) {
        return pool(type).get(entity);
    }

    /** The component, or null if the entity has none or is dead. */
    public <T> @Nullable T find(Entity entity, Class<T> type) {
        return pool(type).find(entity);
    }

    /** Gives both components to an action if the entity has them, and says whether it has. */
    public <A, B> boolean find(Entity entity, Class<A> a, Class<B> b, BiConsumer<? super A, ? super B> action) {
        A first = find(entity, a);
        B second = first == null ? null : find(entity, b);
        if (first != null && second != null) {
            action.accept(first, second);
        }
        return second != null;
    }

    /** Gives all three components to an action if the entity has them, and says whether it has. */
    public <A, B, C> boolean find(
            Entity entity, Class<A> a, Class<B> b, Class<C> c, Visitor.Of3<? super A, ? super B, ? super C> action) {
        C third = find(entity, c);
        return third != null && find(entity, a, b, (first, second) -> action.accept(first, second, third));
    }

    public boolean has(Entity entity, Class<?> type) {
        return pool(type).has(entity);
    }

    public boolean hasAll(Entity entity, Class<?>... types) {
        return isAlive(entity) && pools.countOn(entity, types) == types.length;
    }

    public boolean hasAll(Entity entity, Collection<? extends Class<?>> types) {
        return hasAll(entity, types.toArray(Class<?>[]::new));
    }

    public boolean hasAny(Entity entity, Class<?>... types) {
        return pools.countOn(entity, types) > 0;
    }

    public boolean hasAny(Entity entity, Collection<? extends Class<?>> types) {
        return hasAny(entity, types.toArray(Class<?>[]::new));
    }

    /**
     * Puts deep copies of components that one entity must have on another. With no types, all of the game's own and its
     * pairs, but not its link to a prefab, its kind, its cluster or its disabled state.
     */
    public void copy(Entity from, Entity to, Class<?>... types) {
        ComponentTransfer.copy(local, pools.stores(types), alive(from), alive(to));
    }

    /** Copies the components of these types; an empty set means none. */
    public void copy(Entity from, Entity to, Collection<? extends Class<?>> types) {
        if (!types.isEmpty()) {
            copy(from, to, types.toArray(Class<?>[]::new));
        }
    }

    /** Takes components that one entity must have, and puts them on another. With no types, as for a copy. */
    public void move(Entity from, Entity to, Class<?>... types) {
        ComponentTransfer.move(local, pools.stores(types), alive(from), alive(to));
    }

    /** Moves the components of these types; an empty set means none. */
    public void move(Entity from, Entity to, Collection<? extends Class<?>> types) {
        if (!types.isEmpty()) {
            move(from, to, types.toArray(Class<?>[]::new));
        }
    }

    /** Every entity; narrow it with {@link View#where}. */
    public View0 view() {
        return new View0(new ViewSpec(local, pools));
    }

    /** The entities that have this type. */
    public <A> View1<A> view(Class<A> a) {
        return new View1<>(new ViewSpec(local, pools, a));
    }

    /** The entities that have all these types. */
    public <A, B> View2<A, B> view(Class<A> a, Class<B> b) {
        return new View2<>(new ViewSpec(local, pools, a, b));
    }

    /** The entities that have all these types. */
    public <A, B, C> View3<A, B, C> view(Class<A> a, Class<B> b, Class<C> c) {
        return new View3<>(new ViewSpec(local, pools, a, b, c));
    }

    /** The entities that have all these types. */
    public <A, B, C, D> View4<A, B, C, D> view(Class<A> a, Class<B> b, Class<C> c, Class<D> d) {
        return new View4<>(new ViewSpec(local, pools, a, b, c, d));
    }

    /** The entities that have all these types. */
    public <A, B, C, D, E> View5<A, B, C, D, E> view(Class<A> a, Class<B> b, Class<C> c, Class<D> d, Class<E> e) {
        return new View5<>(new ViewSpec(local, pools, a, b, c, d, e));
    }

    /** The entities that have all these types. */
    public <A, B, C, D, E, F> View6<A, B, C, D, E, F> view(
            Class<A> a, Class<B> b, Class<C> c, Class<D> d, Class<E> e, Class<F> f) {
        return new View6<>(new ViewSpec(local, pools, a, b, c, d, e, f));
    }

    /** Short for {@code view(a).each(action)}. */
    public <A> void each(Class<A> a, Consumer<? super A> action) {
        shared.of(a).each(action);
    }

    /** Short for {@code view(a).each(action)}. */
    public <A> void each(Class<A> a, BiConsumer<? super Entity, ? super A> action) {
        shared.of(a).each(action);
    }

    /** Short for {@code view(a, b).each(action)}. */
    public <A, B> void each(Class<A> a, Class<B> b, BiConsumer<? super A, ? super B> action) {
        shared.of(a, b).each(action);
    }

    /** Short for {@code view(a, b).each(action)}. */
    public <A, B> void each(Class<A> a, Class<B> b, Visitor.Of3<? super Entity, ? super A, ? super B> action) {
        shared.of(a, b).each(action);
    }

    /** Short for {@code view(a, b, c).each(action)}. */
    public <A, B, C> void each(
            Class<A> a, Class<B> b, Class<C> c, Visitor.Of3<? super A, ? super B, ? super C> action) {
        shared.of(a, b, c).each(action);
    }

    /** Short for {@code view(a, b, c).each(action)}. */
    public <A, B, C> void each(
            Class<A> a, Class<B> b, Class<C> c, Visitor.Of4<? super Entity, ? super A, ? super B, ? super C> action) {
        shared.of(a, b, c).each(action);
    }

    /** Parents, children and names. */
    public Hierarchy hierarchy() {
        return hierarchy;
    }

    /** The holder of the world's one value of this type. */
    public <T> Global<T> global(Class<T> type) {
        return pools.global(type, null);
    }

    /** The holder of the world's value of this type and name. */
    public <T> Global<T> global(Class<T> type, String name) {
        return pools.global(type, name);
    }

    /** The buffer that is applied after each system that is not nested in another, and at each {@link #tick()}. */
    public Commands deferred() {
        return deferred;
    }

    /** A new buffer, which you apply yourself. */
    public Commands newCommands() {
        return new Commands(this, false);
    }

    public Systems systems() {
        return systems;
    }

    /** Hands a message to its event listeners, and then to each system that handles its type. They may dispatch too. */
    public void dispatch(Object message) {
        systems.initialise();
        bus.deliver(message);
    }

    /** Ends a frame: runs post-updates, applies {@link #deferred()}, and lets an attached inspector run. */
    public void tick() {
        loop.endFrame(local);
    }

    /** The number of frames that ended while the world was not paused. Any thread may ask. */
    public long tickCount() {
        return loop.tick();
    }

    /** Whether this frame skips the systems outside features that run while paused. False during an editor's step. */
    public boolean isPaused() {
        return loop.isFrozen();
    }

    public void setPaused(boolean paused) {
        loop.setPaused(paused);
    }

    /** Every type that the world knows, with a class or without. */
    public Schema schema() {
        return local.schema();
    }

    /** The size of each pool by its type's name, pools without a class included. */
    public Map<String, Integer> poolSizes() {
        return WorldLookup.poolSizes(local);
    }

    /** An entity's components as plain data by type name, those without a class included. {@link #apply} writes. */
    public Value.Struct read(Entity entity) {
        return WorldLookup.components(local, alive(entity));
    }

    /** Applies a patch, whole or not at all, and returns its inverse. */
    public PatchResult apply(List<Edit> edits) {
        return PatchApplier.apply(local, edits);
    }

    /** Destroys every entity and removes every global. Systems, pools and views stay, and old handles are stale. */
    public void reset() {
        local.reset();
        deferred.clear();
    }

    /** Removes the systems, last first, and then resets the world. */
    @Override
    public void close() {
        systems.removeAll();
        local.scans().closeAll();
        local.close();
        deferred.clear();
    }

    LocalWorld local() {
        return local;
    }

    EntityCreator creation() {
        return creation;
    }

    PoolRegistry pools() {
        return pools;
    }

    /** Closes the cursors that were left open, and applies what was deferred. */
    void settle() {
        local.scans().closeAll();
        deferred.apply();
    }

    private long alive(Entity entity) {
        slots.require(entity.bits());
        return entity.bits();
    }

    /** The options of a new world. */
    public static final class Builder {
        private String name = "world";
        private @Nullable Registry registry;
        private boolean uniqueNames;
        private boolean destroyEmpty;
        private SlotLimits limits = SlotLimits.DEFAULT;

        private Builder() {}

        public Builder name(String worldName) {
            name = worldName;
            return this;
        }

        /** Uses this registry, which other worlds may share. */
        public Builder registry(Registry shared) {
            registry = shared;
            return this;
        }

        /** Refuses any change that would give two siblings one name. A duplicate gets a number instead. */
        public Builder uniqueNames() {
            uniqueNames = true;
            return this;
        }

        /** Makes room for this many entities at once; the world still grows past it. */
        public Builder capacity(int entities) {
            limits = new SlotLimits(limits.indexBits(), limits.generationBits(), entities);
            return this;
        }

        /**
         * Limits the world to 2<sup>{@code index}</sup> slots, each of which is retired when its generation would
         * need more than {@code generation} bits. With 32 or fewer in all, handles convert to ints.
         */
        public Builder handleBits(int index, int generation) {
            limits = new SlotLimits(index, generation, limits.capacity());
            return this;
        }

        /** Destroys an entity when the game removes its last component. A patch never does, so that it can be undone. */
        public Builder destroyEmptyEntities() {
            destroyEmpty = true;
            return this;
        }

        public World build() {
            return new World(this);
        }
    }
}
