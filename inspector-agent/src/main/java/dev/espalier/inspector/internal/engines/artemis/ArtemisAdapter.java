package dev.espalier.inspector.internal.engines.artemis;

import com.artemis.Aspect;
import com.artemis.AspectSubscriptionManager;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentManager;
import com.artemis.ComponentMapper;
import com.artemis.ComponentType;
import com.artemis.Entity;
import com.artemis.EntityManager;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.annotations.EntityId;
import com.artemis.annotations.Transient;
import com.artemis.utils.Bag;
import com.artemis.utils.BitVector;
import com.artemis.utils.ImmutableBag;
import com.artemis.utils.IntBag;
import dev.espalier.ecs.bulk.Column;
import dev.espalier.ecs.internal.access.ComponentFilter;
import dev.espalier.inspector.internal.engines.common.EngineAdapter;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import dev.espalier.inspector.internal.engines.common.ForeignWorldHolder;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The adapter for an Artemis-odb world. A slot is an entity's id. */
public final class ArtemisAdapter implements EngineAdapter {
    private static final Field COMPONENTS = EngineReflection.field(ComponentMapper.class, "components");

    private final World world;
    private @Nullable Object ownMapper;
    private final ForeignEntityTable entityTable;
    private final ArtemisReservedIds held;
    private final ArtemisEntityCounts entityCounts;
    private final ArtemisManagerBackup labels;
    private final ArtemisIncomingLinks links;
    private final ArtemisSubscriptions subscriptions;
    private final ArtemisPoolBypass pools = new ArtemisPoolBypass();
    private final Map<Class<?>, Column> memberships;
    private @Nullable Follower follower;
    private int typesSeen;

    /** The next id to list among the entities that existed before the adapter started, or -1. */
    private int unlisted = -1;

    /** Set {@code loadsLevel} if it serves one load that the game asked for, and no inspector. */
    public ArtemisAdapter(World world, ForeignEntityTable entityTable, boolean loadsLevel) {
        this.world = world;
        this.entityTable = entityTable;
        held = new ArtemisReservedIds(world);
        entityCounts = new ArtemisEntityCounts(world);
        labels = new ArtemisManagerBackup(world);
        links = new ArtemisIncomingLinks(world, entityTable);
        subscriptions = new ArtemisSubscriptions(world);
        memberships = ArtemisMemberships.columns(world, entityTable, loadsLevel);
    }

    /** Whether this is one of the three managers that every world has, which are not shown as systems. */
    static boolean isBookkeeping(Object system) {
        return system instanceof ComponentManager
                || system instanceof EntityManager
                || system instanceof AspectSubscriptionManager;
    }

    @Override
    public String engine() {
        return "artemis";
    }

    @Override
    public void follow(ForeignWorldHolder holder) {
        unlisted = 0;
        follower = new Follower(holder);
        everything().addSubscriptionListener(follower);
    }

    @Override
    public void unfollow() {
        try {
            everything().removeSubscriptionListener(follower);
        } catch (NoSuchMethodError before21) {
            // The follower stays registered, and does nothing once its holder has dropped the world.
        }
    }

    private EntitySubscription everything() {
        return world.getAspectSubscriptionManager().get(Aspect.all());
    }

    @Override
    public boolean catchUp(Consumer<Class<?>> classes) {
        entityCounts.expire();
        ImmutableBag<ComponentType> types = world.getComponentManager().getComponentTypes();
        while (typesSeen < types.size()) {
            classes.accept(types.get(typesSeen++).getType());
        }
        return unlisted < 0 || listSome();
    }

    private boolean listSome() {
        BitVector active = everything().getActiveEntityIds();
        long start = System.nanoTime();
        for (int id = active.nextSetBit(unlisted); id >= 0; id = active.nextSetBit(id + 1)) {
            if (System.nanoTime() - start > LISTING_NANOS && id > unlisted) {
                unlisted = id;
                return false;
            }
            entityTable.appeared(id);
        }
        unlisted = -1;
        return true;
    }

    @Override
    public boolean owns(Object part) {
        return part == world;
    }

    @Override
    public boolean isComponent(Class<?> type) {
        return Component.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers());
    }

    @Override
    public boolean isSaved(Class<?> type) {
        return !type.isAnnotationPresent(Transient.class);
    }

    @Override
    public Set<Class<?>> memberships() {
        return memberships.keySet();
    }

    @Override
    public List<Object> components(int slot) {
        Bag<Component> bag = world.getComponentManager().getComponentsFor(slot, new Bag<>(8));
        List<Object> components = new ArrayList<>();
        for (int i = 0; i < bag.size(); i++) {
            if (bag.get(i) != null) {
                components.add(bag.get(i));
            }
        }
        return components;
    }

    @Override
    public List<Class<?>> watchedWith(int slot, Class<?> changed, boolean adding) {
        List<Class<?>> watched = new ArrayList<>();
        for (Aspect aspect : subscriptions.watching(slot)) {
            if (adding ? aspect.getExclusionSet().get(indexOf(changed)) : needs(aspect, changed)) {
                components(slot).stream()
                        .map(Object::getClass)
                        .filter(type -> needs(aspect, type))
                        .forEach(watched::add);
            }
        }
        return watched;
    }

    @Override
    public @Nullable ComponentFilter filterOf(Object held) {
        if (!(held instanceof EntitySubscription subscription)) {
            return null;
        }
        Aspect aspect = subscription.getAspect();
        return ComponentFilter.of(
                listed(aspect.getAllSet()), listed(aspect.getOneSet()), listed(aspect.getExclusionSet()));
    }

    private List<Class<?>> listed(BitVector bits) {
        List<Class<?>> listed = new ArrayList<>();
        ImmutableBag<ComponentType> types = world.getComponentManager().getComponentTypes();
        for (int i = 0; i < types.size(); i++) {
            if (bits.get(types.get(i).getIndex())) {
                listed.add(types.get(i).getType());
            }
        }
        return listed;
    }

    private boolean needs(Aspect aspect, Class<?> type) {
        return aspect.getAllSet().get(indexOf(type)) || aspect.getOneSet().get(indexOf(type));
    }

    private int indexOf(Class<?> type) {
        return mapperOf(type).getType().getIndex();
    }

    private ComponentMapper<?> mapperOf(Class<?> type) {
        return world.getMapper(type.asSubclass(Component.class));
    }

    @Override
    public Column column(Class<?> type) {
        Column managed = memberships.get(type);
        return managed != null ? managed : new Mapped<>(mapperOf(type));
    }

    @Override
    public int reserve() {
        return held.reserve();
    }

    @Override
    public void insert(int slot, List<Object> components) {
        held.revive(slot);
        components.forEach(component -> column(component.getClass()).put(slot, component));
        labels.restore(slot);
        links.revived(slot);
    }

    @Override
    public void withdraw(int slot) {
        labels.keep(slot);
        components(slot).forEach(component -> pools.spare(mapperOf(component.getClass()), component));
        held.delete(slot);
    }

    @Override
    public boolean isHeld(int slot) {
        return held.isHeld(slot);
    }

    @Override
    public void release(int slot) {
        labels.forget(slot);
        links.forget(slot);
        held.release(slot);
    }

    boolean hasListener(Object listener) {
        return subscriptions.hasListener(listener);
    }

    @Override
    public void settle() {
        try {
            links.keep(held.dying());
            links.restore();
            subscriptions.updateAll(held::settle);
        } finally {
            pools.end();
        }
    }

    @Override
    public Class<?> entityClass() {
        return Entity.class;
    }

    @Override
    public boolean hasIds() {
        return true;
    }

    @Override
    public boolean holdsIds(Field field) {
        return field.isAnnotationPresent(EntityId.class);
    }

    @Override
    public int slotOf(Object entity) {
        return entity instanceof Entity own && owns(own.getWorld()) ? own.getId() : -1;
    }

    @Override
    public int slotOfLookup(Object source, int id) {
        if (source != ownMapper && !(source instanceof ComponentMapper<?> mapper && isOwn(mapper))) {
            return -1;
        }
        ownMapper = source;
        return id;
    }

    /** Asking the world for the mapper of a class would register the class. */
    private boolean isOwn(ComponentMapper<?> mapper) {
        ComponentType type = mapper.getType();
        var types = world.getComponentManager().getComponentTypes();
        return type.getIndex() < types.size() && type.equals(types.get(type.getIndex()));
    }

    @Override
    public Object entityAt(int slot) {
        return world.getEntity(slot);
    }

    @Override
    public @Nullable String name(int slot) {
        return labels.tag(slot);
    }

    @Override
    public List<?> systems() {
        return ArtemisMemberships.listOf(world.getSystems()).stream()
                .filter(system -> !isBookkeeping(system))
                .toList();
    }

    @Override
    public boolean isEnabled(Object system) {
        return ((BaseSystem) system).isEnabled();
    }

    @Override
    public void setEnabled(Object system, boolean enabled) {
        ((BaseSystem) system).setEnabled(enabled);
    }

    private final class Mapped<T extends Component> implements Column {
        private final ComponentMapper<T> mapper;
        private final Bag<Object> components;

        @SuppressWarnings("unchecked") // Only components of the mapper's class are put in.
        Mapped(ComponentMapper<T> mapper) {
            this.mapper = mapper;
            components = (Bag<Object>) EngineReflection.get(COMPONENTS, mapper);
        }

        @Override
        public @Nullable Object get(int slot) {
            return mapper.has(slot) ? mapper.get(slot) : null;
        }

        @Override
        public int next(int slot) {
            Object[] byId = components.getData();
            for (int id = slot; id < byId.length; id++) {
                if (byId[id] != null && entityTable.isAlive(id) && mapper.has(id)) {
                    return id;
                }
            }
            return -1;
        }

        @Override
        public int size() {
            return entityCounts.count(mapper::has);
        }

        /** The API takes no ready-made object of a pooled class, so the one that it makes is swapped for ours. */
        @Override
        public void put(int slot, Object component) {
            mapper.create(slot);
            components.set(slot, component);
        }

        @Override
        public void remove(int slot) {
            Object component = get(slot);
            if (component != null) {
                pools.spare(mapper, component);
                mapper.remove(slot);
            }
        }
    }

    private record Follower(ForeignWorldHolder holder) implements EntitySubscription.SubscriptionListener {
        @Override
        public void inserted(IntBag ids) {
            ForeignWorld view = holder.world();
            for (int i = 0; view != null && i < ids.size(); i++) {
                view.entityTable().appeared(ids.get(i));
            }
        }

        @Override
        public void removed(IntBag ids) {
            ForeignWorld view = holder.world();
            for (int i = 0; view != null && i < ids.size(); i++) {
                view.entityTable().vanished(ids.get(i));
            }
        }
    }
}
