package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.IntervalSystem;
import com.github.quillraven.fleks.World;
import dev.espalier.ecs.bulk.Column;
import dev.espalier.ecs.internal.access.ComponentFilter;
import dev.espalier.inspector.internal.engines.common.EngineAdapter;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import dev.espalier.inspector.internal.engines.common.ForeignWorldHolder;
import dev.espalier.inspector.internal.engines.common.StoredTypeDeclarer;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.catalog.AllowedPackages;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The adapter for a Fleks {@code World}. A slot is an entity's id. */
public final class FleksAdapter implements EngineAdapter, StoredTypeDeclarer {
    private static final @Nullable Field HOLDER_WORLD = EngineReflection.fieldIfAny(ComponentsHolder.class, "world");

    /** It returns an array up to release 2.6, and a list from then on. */
    private static final Method SYSTEMS = EngineReflection.method(World.class, "getSystems");

    private static final @Nullable Field ONE_SHOT_SYSTEM =
            EngineReflection.fieldIfAny(World.class, "oneShotComponentSystem");

    private final World world;
    private final boolean loadsLevel;
    private final FleksPools pools;
    private final FleksTypeSearch types;
    private final FleksEntityIndex index;
    private final FleksFamilies families;
    private final FleksEntityRefs references;
    private final FleksEntityEdits edits;
    private @Nullable ForeignWorldHolder worldHolder;

    /** @param loadedClasses null if it serves one load that the game asked for, and no inspector */
    public FleksAdapter(World world, ForeignEntityTable entityTable, @Nullable Supplier<Class<?>[]> loadedClasses) {
        loadsLevel = loadedClasses == null;
        types = new FleksTypeSearch(loadedClasses == null ? () -> new Class<?>[0] : loadedClasses);
        this.world = world;
        pools = new FleksPools(world, types);
        index = new FleksEntityIndex(world.getEntityService(), entityTable, pools);
        families = new FleksFamilies(world);
        references = new FleksEntityRefs(world);
        edits = new FleksEntityEdits(world, index, pools, families, references);
    }

    FleksEntityIndex index() {
        return index;
    }

    @Override
    public String engine() {
        return "fleks";
    }

    @Override
    public void follow(ForeignWorldHolder holder) {
        worldHolder = holder;
        families.join(holder);
        index.begin();
    }

    @Override
    public void unfollow() {
        families.leave();
        if (world.getEntityService().getEntityProvider() instanceof FleksHeldEntities held) {
            held.releaseAll();
        }
    }

    @Override
    public boolean catchUp(Consumer<Class<?>> classes) {
        boolean complete = index.catchUp();
        boolean searched = loadsLevel || types.catchUp(pools);
        pools.report(classes);
        return complete && searched;
    }

    @Override
    public boolean owns(Object part) {
        return part == families.own || part == world;
    }

    @Override
    public boolean isComponent(Class<?> type) {
        return FleksStandInLoader.isStandIn(type)
                || (Component.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers()));
    }

    @Override
    public void declareTypes(Schema level, Registry registry) {
        AllowedPackages packages = RegistryInternals.catalogsOf(registry).packages();
        for (TypeDef type : level.types()) {
            FleksPool pool = FleksStoredTypes.declare(type, packages, pools);
            if (pool != null) {
                registry.type(pool.shown);
            }
        }
    }

    @Override
    public List<Object> components(int slot) {
        return index.components(slot);
    }

    @Override
    public List<Class<?>> watchedWith(int slot, Class<?> changed, boolean adding) {
        int bit = pools.showing(changed).bit();
        List<Class<?>> watched = new ArrayList<>();
        for (Family family : bit < 0 ? List.<Family>of() : families.watchedAndLeft(index.mask(slot), bit, adding)) {
            components(slot).stream()
                    .map(Object::getClass)
                    .filter(type ->
                            FleksFamilies.needs(family, pools.showing(type).bit()))
                    .forEach(watched::add);
        }
        return watched;
    }

    @Override
    public @Nullable ComponentFilter filterOf(Object held) {
        return held instanceof Family family ? FleksFamilies.filterOf(family, pools.all()) : null;
    }

    @Override
    public Column column(Class<?> type) {
        return new PoolColumn(pools.showing(type));
    }

    @Override
    public int reserve() {
        return edits.reserve();
    }

    @Override
    public void insert(int slot, List<Object> components) {
        edits.insert(slot, components);
    }

    @Override
    public void withdraw(int slot) {
        if (loadsLevel) {
            edits.cancel(slot);
        } else {
            edits.withdraw(slot, Objects.requireNonNull(worldHolder));
        }
    }

    @Override
    public boolean isHeld(int slot) {
        return edits.isHeld(slot);
    }

    @Override
    public void release(int slot) {
        edits.release(slot);
    }

    @Override
    public void settle() {
        // Outside a family's iteration, Fleks applies each change at once.
    }

    @Override
    public void recover() {
        edits.recover();
    }

    @Override
    public Class<?> entityClass() {
        return Entity.class;
    }

    @Override
    public boolean isReference(Class<?> type) {
        return type == Entity.class || type == FleksEntityRefs.TYPE;
    }

    @Override
    public Object noEntity(Class<?> type) {
        return type == Entity.class ? FleksEntityCalls.NONE : FleksEntityRefs.none();
    }

    @Override
    public Object referenceTo(int slot, Class<?> type) {
        return type == Entity.class ? entityAt(slot) : references.to(slot);
    }

    @Override
    public boolean holdsIds(Field field) {
        return FleksEntityCalls.isEntityField(field);
    }

    @Override
    public boolean hasIds() {
        return true;
    }

    @Override
    public int slotOf(Object entity) {
        if (entity instanceof Entity own) {
            return index.slotOf(own);
        }
        return entity.getClass() == FleksEntityRefs.TYPE ? references.idOf(entity) : -1;
    }

    @Override
    public int slotOfLookup(Object source, int id) {
        return source instanceof ComponentsHolder
                        && (HOLDER_WORLD == null || EngineReflection.get(HOLDER_WORLD, source) == world)
                ? id
                : -1;
    }

    @Override
    public Entity entityAt(int slot) {
        return index.at(slot);
    }

    @Override
    public @Nullable String name(int slot) {
        return null;
    }

    @Override
    public List<?> systems() {
        Object listed = Objects.requireNonNull(EngineReflection.call(SYSTEMS, world));
        List<Object> systems =
                new ArrayList<>(listed instanceof Object[] array ? Arrays.asList(array) : (List<?>) listed);
        Object last = ONE_SHOT_SYSTEM == null ? null : ReflectiveFields.get(ONE_SHOT_SYSTEM, world);
        if (last != null) {
            systems.add(last);
        }
        return systems;
    }

    @Override
    public boolean isEnabled(Object system) {
        return ((IntervalSystem) system).getEnabled();
    }

    /** This runs the system's {@code onEnable} or {@code onDisable}. A pause does not come here. */
    @Override
    public void setEnabled(Object system, boolean enabled) {
        ((IntervalSystem) system).setEnabled(enabled);
    }

    private final class PoolColumn implements Column {
        private final FleksPool pool;

        PoolColumn(FleksPool pool) {
            this.pool = pool;
        }

        @Override
        public @Nullable Object get(int slot) {
            return pool.get(slot, index.mask(slot));
        }

        @Override
        public int next(int slot) {
            return pool.slots.nextSetBit(slot);
        }

        @Override
        public int size() {
            return pool.slots.cardinality();
        }

        @Override
        public void put(int slot, Object component) {
            edits.put(slot, component);
        }

        @Override
        public void remove(int slot) {
            edits.remove(slot, pool);
        }
    }
}
