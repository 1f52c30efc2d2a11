package dev.espalier.inspector.internal.engines.common;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.TombstoneStore;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.baseline.WorldBaselines;
import dev.espalier.ecs.internal.bridge.Port;
import dev.espalier.ecs.internal.core.binding.ClassBinding;
import dev.espalier.ecs.internal.inspect.service.WorldService;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.library.Scene2dActors;
import dev.espalier.reflect.internal.values.ForeignEntities;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Presents another engine's world through the interface that patches, queries, archives and the protocol use. */
public final class ForeignWorld implements WorldAccess {
    private final ForeignEntityTable entityTable = new ForeignEntityTable();
    private final Registry registry = new Registry();
    private final ForeignComponentClasses classes = new ForeignComponentClasses(registry);

    private final TombstoneStore tombstones = new TombstoneStore();
    private final Map<Class<?>, ForeignPool> pools = new HashMap<>();
    private final ForeignWorldHolder holder = new ForeignWorldHolder(this);
    private final EngineAdapter adapter;
    private final ChangeStager staging;
    private final ForeignSlots entities;
    private final HierarchyAccess tree;
    private final ForeignLoop loop;
    private @Nullable LevelLoadFollower levels;

    private ForeignWorld(Function<ForeignEntityTable, EngineAdapter> maker, boolean betweenFrames) {
        adapter = maker.apply(entityTable);
        staging = new ChangeStager(adapter, entityTable, betweenFrames, this);
        entities = new ForeignSlots(adapter, entityTable, staging);
        tree = Objects.requireNonNullElseGet(adapter.hierarchy(), () -> new FlatHierarchy(adapter, entityTable));
        loop = new ForeignLoop(adapter, classes);
        RegistryInternals.adapt(registry, new Links(adapter, entityTable, betweenFrames));
        adapter.memberships().forEach(classes::note);
    }

    /** A view of all that the game has, which lasts as long as the game's world. Make it between two frames. */
    public static ForeignWorld following(Function<ForeignEntityTable, EngineAdapter> maker) {
        ForeignWorld world = new ForeignWorld(maker, true);
        world.adapter.follow(world.holder);
        world.levels = LevelLoadFollower.of(world);
        return world;
    }

    /** A view that only adds entities, sees no others, and leaves nothing of its own in the game's world. */
    public static ForeignWorld forLoading(Function<ForeignEntityTable, EngineAdapter> maker) {
        ForeignWorld world = new ForeignWorld(maker, false);
        world.adapter.catchUp(world.classes::note);
        return world;
    }

    /** Loads the classes that a world's first frame needs. Not on the game's thread. */
    public static void preload() {
        EngineReflection.preload(
                Port.class,
                WorldService.class,
                ForeignWorld.class,
                ForeignLoop.class,
                ForeignSlots.class,
                ForeignPool.class,
                FlatHierarchy.class,
                ForeignEntityTable.class,
                ForeignWorldHolder.class,
                ChangeStager.class,
                StagedChange.class,
                ForeignComponentClasses.class,
                EntityLabels.class,
                LevelLoadFollower.class,
                EngineAdapter.class);
    }

    public EngineAdapter adapter() {
        return adapter;
    }

    public ForeignEntityTable entityTable() {
        return entityTable;
    }

    /** The engine has run its systems. */
    public void endFrame() {
        // Only a frame that ran has made the engine announce a level's entities.
        if (levels != null && levels.isBehind() && adapter.catchUp(classes::note)) {
            levels.catchUp();
        }
        loop.endFrame(this, true);
    }

    @Override
    public void sceneSynced(String instance, Consumer<String> changes, Consumer<String> warnings) {
        LevelLoadFollower follower = levels;
        if (follower != null) {
            WorldBaselines.of(this).stream()
                    .filter(baseline -> baseline.instance().equals(instance))
                    .forEach(baseline -> follower.synced(baseline, changes, warnings));
        }
    }

    /** A sync point that is no tick, since the engine has not come to its systems. */
    public void endIdleFrame() {
        loop.endFrame(this, false);
    }

    /** Releases what undo held, and removes the inspector's objects from the game's world. Call it between frames. */
    public void leave() {
        tombstones.expireAll();
        adapter.unfollow();
        abandon();
    }

    /** Lets this view be collected without touching the game's world. Any thread. */
    public void abandon() {
        holder.drop();
    }

    @Override
    public String name() {
        return "world";
    }

    @Override
    public String engine() {
        return adapter.engine();
    }

    @Override
    public Set<String> capabilities() {
        return tree instanceof FlatHierarchy ? Set.of("systems") : Set.of("systems", "hierarchy");
    }

    @Override
    public Schema schema() {
        return classes.schema();
    }

    @Override
    public void declare(List<TypeDef> types) {
        throw unsupported("holds only components that have a class, and the game has none for " + types);
    }

    @Override
    public EntityAccess entities() {
        return entities;
    }

    @Override
    public HierarchyAccess tree() {
        return tree;
    }

    @Override
    public ForeignLoop loop() {
        return loop;
    }

    @Override
    public List<PoolAccess> pools() {
        return poolsWhere(type -> !adapter.memberships().contains(type));
    }

    @Override
    public List<PoolAccess> membershipPools() {
        return poolsWhere(adapter.memberships()::contains);
    }

    @Override
    public List<PoolAccess> savedPools() {
        return poolsWhere(adapter::isSaved);
    }

    @Override
    public List<PoolAccess> watchedWith(long entity, PoolAccess changed, boolean adding) {
        Class<?> type = Objects.requireNonNull(changed.javaType());
        List<Class<?>> others =
                adapter.isComponent(type) ? adapter.watchedWith(HandleBits.index(entity), type, adding) : List.of();
        return others.isEmpty() ? List.of() : poolsWhere(each -> each != type && others.contains(each));
    }

    @Override
    public boolean isEntityClass(Class<?> type) {
        return adapter.entityClass().isAssignableFrom(type);
    }

    @Override
    public boolean stagesActors() {
        return !Scene2dActors.isActor(adapter.entityClass());
    }

    private List<PoolAccess> poolsWhere(Predicate<Class<?>> test) {
        return classes.usable().stream().filter(test).map(this::poolOf).toList();
    }

    @Override
    public List<PoolAccess> poolsOf(long entity) {
        return pools().stream().filter(pool -> pool.has(entity)).toList();
    }

    @Override
    public boolean canHold(TypeDef type) {
        return componentClass(type) != null;
    }

    @Override
    public PoolAccess pool(TypeDef type) {
        Class<?> found = componentClass(type);
        if (found == null) {
            throw unsupported("cannot hold " + type.name() + ", which is not one of its component classes");
        }
        PoolAccess pool = poolOf(found);
        classes.note(found);
        return pool;
    }

    private @Nullable Class<?> componentClass(TypeDef type) {
        classes.schema();
        TypeInfo<?> found = registry.find(type.name());
        Class<?> named = found == null ? null : found.javaType();
        return named != null
                        && (adapter.isComponent(named) || adapter.memberships().contains(named))
                ? named
                : null;
    }

    private PoolAccess poolOf(Class<?> type) {
        ForeignPool pool = pools.get(type);
        if (pool == null) {
            ClassBinding<?> binding = new ClassBinding<>(type, registry);
            pool = new ForeignPool(binding, adapter.column(type), entityTable, staging);
            pools.put(type, pool);
        }
        return pool;
    }

    @Override
    public PoolAccess global(TypeDef type, @Nullable String name) {
        throw unsupported("has no globals");
    }

    @Override
    public Value.Struct fileExtras() {
        return Value.struct().build();
    }

    @Override
    public void setFileExtras(Value.Struct extras) {
        throw unsupported("keeps nothing of a file but its entities");
    }

    @Override
    public Registry registry() {
        return registry;
    }

    @Override
    public TombstoneStore tombstones() {
        return tombstones;
    }

    @Override
    public void atomically(Runnable change) {
        try {
            staging.edit(staged -> change.run());
        } finally {
            adapter.catchUp(classes::note);
        }
    }

    private EcsException unsupported(String why) {
        return new EcsException(EcsException.Reason.UNSUPPORTED, engine() + " " + why);
    }

    /** Turns the engine's references into handles, and back. */
    private record Links(EngineAdapter adapter, ForeignEntityTable table, boolean findsComponents)
            implements ForeignEntities {
        @Override
        public Class<?> entityClass() {
            return adapter.entityClass();
        }

        @Override
        public boolean isReference(Class<?> type) {
            return adapter.isReference(type);
        }

        @Override
        public @Nullable Object noEntity(Class<?> type) {
            return adapter.noEntity(type);
        }

        @Override
        public Object referenceTo(long handle, Class<?> type) {
            return adapter.referenceTo(HandleBits.index(handle), type);
        }

        @Override
        public boolean isNullable(Field field) {
            return KotlinNullability.isNullable(field);
        }

        @Override
        public boolean isNotNull(Field field) {
            return KotlinNullability.isNotNull(field);
        }

        @Override
        public boolean holdsIds(Field field) {
            return adapter.holdsIds(field);
        }

        @Override
        public boolean admits(Class<?> type) {
            return findsComponents && adapter.isComponent(type);
        }

        @Override
        public boolean mayConstruct(Class<?> type) {
            return ConstructorScan.isHarmless(type);
        }

        @Override
        public List<Object> componentsOfId(int id) {
            return adapter.hasIds() && id >= 0 && table.handle(id) != HandleBits.NONE
                    ? adapter.components(id)
                    : List.of();
        }

        @Override
        public long handleOf(Object entityOrId) {
            return table.handle(entityOrId instanceof Integer id ? id : adapter.slotOf(entityOrId));
        }

        @Override
        public Object entityOf(long handle) {
            return adapter.entityAt(HandleBits.index(handle));
        }
    }
}
