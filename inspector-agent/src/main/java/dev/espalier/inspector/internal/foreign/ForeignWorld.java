package dev.espalier.inspector.internal.foreign;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.Tombstones;
import dev.espalier.ecs.internal.access.TreeAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.binding.ClassBinding;
import dev.espalier.ecs.internal.bridge.Bridge;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.catalog.Backstage;
import dev.espalier.reflect.internal.tree.ForeignEntities;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Presents another engine's world through the interface that patches, queries, archives and the protocol use. */
public final class ForeignWorld implements WorldAccess {
    private final Roster roster = new Roster();
    private final Registry registry = new Registry();
    private final ComponentClasses classes = new ComponentClasses(registry);

    private final Tombstones tombstones = new Tombstones();
    private final Map<Class<?>, ForeignPool> pools = new HashMap<>();
    private final Keeper keeper = new Keeper(this);
    private final Adapter adapter;
    private final Staging staging;
    private final ForeignSlots entities;
    private final FlatTree tree;
    private final ForeignLoop loop;

    private ForeignWorld(Function<Roster, Adapter> maker, boolean betweenFrames) {
        adapter = maker.apply(roster);
        staging = new Staging(adapter, roster, betweenFrames, this::loop);
        entities = new ForeignSlots(adapter, roster, staging);
        tree = new FlatTree(adapter, roster);
        loop = new ForeignLoop(adapter, classes);
        Backstage.adapt(registry, new Links(adapter, roster, betweenFrames));
        adapter.memberships().forEach(classes::note);
    }

    /** A view of all that the game has, which lasts as long as the game's world. Make it between two frames. */
    public static ForeignWorld following(Function<Roster, Adapter> maker) {
        ForeignWorld world = new ForeignWorld(maker, true);
        world.adapter.follow(world.keeper);
        return world;
    }

    /** A view that only adds entities, sees no others, and leaves nothing of its own in the game's world. */
    public static ForeignWorld forLoading(Function<Roster, Adapter> maker) {
        ForeignWorld world = new ForeignWorld(maker, false);
        world.adapter.catchUp(world.classes::note);
        return world;
    }

    /** Loads the classes that a world's first frame needs. Not on the game's thread. */
    public static void preload() {
        Bridge.portOfFile(LocalWorld.of(new World()), () -> {});
        Members.preload(
                ForeignWorld.class,
                ForeignLoop.class,
                ForeignSlots.class,
                ForeignPool.class,
                FlatTree.class,
                Roster.class,
                Keeper.class,
                Staging.class,
                Change.class,
                ComponentClasses.class,
                EntityLabels.class,
                Adapter.class);
    }

    public Adapter adapter() {
        return adapter;
    }

    public Roster roster() {
        return roster;
    }

    /** The engine has run its systems. */
    public void endFrame() {
        loop.endFrame(this);
    }

    /** Releases what undo held, and removes the inspector's objects from the game's world. Call it between frames. */
    public void leave() {
        tombstones.expireAll();
        adapter.unfollow();
        abandon();
    }

    /** Lets this view be collected without touching the game's world. Any thread. */
    public void abandon() {
        keeper.drop();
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
        return Set.of("systems");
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
    public TreeAccess tree() {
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
                adapter.isComponent(type) ? adapter.watchedWith(Handles.index(entity), type, adding) : List.of();
        return others.isEmpty() ? List.of() : poolsWhere(each -> each != type && others.contains(each));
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
            pool = new ForeignPool(binding, adapter.column(type), roster, staging);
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
    public Tombstones tombstones() {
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
    private record Links(Adapter adapter, Roster roster, boolean findsComponents) implements ForeignEntities {
        @Override
        public Class<?> entityClass() {
            return adapter.entityClass();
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
        public long handleOf(Object entityOrId) {
            return roster.handle(entityOrId instanceof Integer id ? id : adapter.slotOf(entityOrId));
        }

        @Override
        public Object entityOf(long handle) {
            return adapter.entityAt(Handles.index(handle));
        }
    }
}
