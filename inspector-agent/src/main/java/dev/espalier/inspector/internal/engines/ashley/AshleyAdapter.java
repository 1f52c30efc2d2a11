package dev.espalier.inspector.internal.engines.ashley;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.ComponentType;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.ashley.utils.ImmutableArray;
import com.badlogic.gdx.utils.Bits;
import com.badlogic.gdx.utils.ObjectMap;
import dev.espalier.ecs.bulk.Column;
import dev.espalier.ecs.internal.access.ComponentFilter;
import dev.espalier.inspector.internal.engines.common.EngineAdapter;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import dev.espalier.inspector.internal.engines.common.ForeignWorldHolder;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The adapter for an Ashley {@code Engine} or {@code PooledEngine}. */
public final class AshleyAdapter implements EngineAdapter {
    static final AshleyManagerAccess FAMILIES = AshleyManagerAccess.named("familyManager");

    private static final AshleyManagerAccess SYSTEMS = AshleyManagerAccess.named("systemManager");
    private static final Field SYSTEMS_BY_CLASS = EngineReflection.field(SYSTEMS.type(), "systemsByClass");
    private static final Field PROCESSING = EngineReflection.field(EntitySystem.class, "processing");
    private static final Field TYPES = EngineReflection.field(ComponentType.class, "assignedComponentTypes");

    private static final Field LISTENER_MASKS = EngineReflection.field(FAMILIES.type(), "entityListenerMasks");
    private static final Field MEMBERS = EngineReflection.field(FAMILIES.type(), "immutableFamilies");
    private static final Field NOTIFYING = EngineReflection.field(FAMILIES.type(), "notifying");
    private static final Field UPDATING = EngineReflection.field(Engine.class, "updating");
    private static final Field ALL = EngineReflection.field(Family.class, "all");
    private static final Field ONE = EngineReflection.field(Family.class, "one");
    private static final Field EXCLUDE = EngineReflection.field(Family.class, "exclude");

    private final Engine engine;
    private final AshleyPoolBypass pools;
    private final Object families;
    private final AshleyEntityIndex index;
    private final ObjectMap<Class<?>, ?> types = byClass(TYPES, null);
    private int typesSeen;

    /** Sits in the engine's map of systems by class, and not in its list of them, so it neither runs nor shows. */
    private static final class Anchor extends EntitySystem {
        @SuppressWarnings("UnusedVariable") // It only keeps the object reachable.
        private final ForeignWorldHolder holder;

        Anchor(ForeignWorldHolder holder) {
            this.holder = holder;
        }
    }

    public AshleyAdapter(Engine engine, ForeignEntityTable entityTable) {
        this.engine = engine;
        families = FAMILIES.of(engine);
        index = new AshleyEntityIndex(entityTable);
        pools = new AshleyPoolBypass(engine);
    }

    @SuppressWarnings("unchecked") // Both maps are declared with classes as keys.
    private static ObjectMap<Class<?>, Object> byClass(Field map, @Nullable Object owner) {
        return (ObjectMap<Class<?>, Object>) EngineReflection.get(map, owner);
    }

    AshleyEntityIndex index() {
        return index;
    }

    @Override
    public String engine() {
        return "ashley";
    }

    @Override
    public void follow(ForeignWorldHolder holder) {
        index.begin(engine.getEntities());
        byClass(SYSTEMS_BY_CLASS, SYSTEMS.of(engine)).put(ForeignWorldHolder.class, new Anchor(holder));
    }

    @Override
    public void unfollow() {
        byClass(SYSTEMS_BY_CLASS, SYSTEMS.of(engine)).remove(ForeignWorldHolder.class);
    }

    @Override
    public boolean catchUp(Consumer<Class<?>> classes) {
        if (typesSeen != types.size) {
            int size = types.size;
            // The map's own iterators are shared with the game.
            for (Class<?> type : new ObjectMap.Keys<>(types)) {
                if (isComponent(type)) {
                    classes.accept(type);
                }
            }
            typesSeen = size;
        }
        return index.catchUp();
    }

    @Override
    public boolean owns(Object part) {
        return part == engine || part == families;
    }

    @Override
    public boolean isComponent(Class<?> type) {
        return Component.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers());
    }

    @Override
    public List<Object> components(int slot) {
        List<Object> components = new ArrayList<>();
        Entity entity = index.at(slot);
        for (int i = 0; entity != null && i < entity.getComponents().size(); i++) {
            components.add(entity.getComponents().get(i));
        }
        return components;
    }

    @Override
    public List<Class<?>> watchedWith(int slot, Class<?> changed, boolean adding) {
        @SuppressWarnings("unchecked") // The field's own type.
        ObjectMap<Family, Bits> masks = (ObjectMap<Family, Bits>) EngineReflection.get(LISTENER_MASKS, families);
        List<Class<?>> watched = new ArrayList<>();
        for (Family family : new ObjectMap.Keys<>(masks)) {
            if (!masks.get(family).isEmpty()
                    && family.matches(entityAt(slot))
                    && (adding ? lists(EXCLUDE, family, changed) : needs(family, changed))) {
                components(slot).stream()
                        .map(Object::getClass)
                        .filter(type -> needs(family, type))
                        .forEach(watched::add);
            }
        }
        return watched;
    }

    /** A system holds a family, or the array of a family's entities. */
    @Override
    public @Nullable ComponentFilter filterOf(Object held) {
        @SuppressWarnings("unchecked") // The field's own type.
        ObjectMap<Family, Object> members = (ObjectMap<Family, Object>) EngineReflection.get(MEMBERS, families);
        Family family = held instanceof Family own ? own : members.findKey(held, true);
        return family == null
                ? null
                : ComponentFilter.of(listed(ALL, family), listed(ONE, family), listed(EXCLUDE, family));
    }

    private List<Class<?>> listed(Field bits, Family family) {
        List<Class<?>> listed = new ArrayList<>();
        for (Class<?> type : new ObjectMap.Keys<>(types)) {
            if (isComponent(type) && lists(bits, family, type)) {
                listed.add(type);
            }
        }
        listed.sort(Comparator.comparing(Class::getName));
        return listed;
    }

    private static boolean needs(Family family, Class<?> type) {
        return lists(ALL, family, type) || lists(ONE, family, type);
    }

    private static boolean lists(Field bits, Family family, Class<?> type) {
        return ((Bits) EngineReflection.get(bits, family))
                .get(ComponentType.getIndexFor(type.asSubclass(Component.class)));
    }

    @Override
    public Column column(Class<?> type) {
        return new Mapped(type.asSubclass(Component.class));
    }

    @Override
    public int reserve() {
        try {
            return index.number(engine instanceof PooledEngine pooled ? pooled.createEntity() : engine.createEntity());
        } catch (NoSuchMethodError beforeAnyEngineMadeEntities) {
            return index.number(new Entity());
        }
    }

    @Override
    public void insert(int slot, List<Object> components) {
        Entity entity = entityAt(slot);
        AshleyPoolBypass.finishRemoval(entity);
        pools.sparing(components(slot), entity::removeAll);
        pools.restoreSignals(slot);
        components.forEach(component -> entity.add((Component) component));
        engine.addEntity(entity);
    }

    @Override
    public void withdraw(int slot) {
        Entity entity = entityAt(slot);
        if (engine.getEntities().contains(entity, true)) {
            pools.remove(slot, entity, components(slot));
        }
    }

    @Override
    public boolean isHeld(int slot) {
        return index.at(slot) != null;
    }

    @Override
    public void release(int slot) {
        pools.forget(slot);
        index.release(slot);
    }

    @Override
    public void recover() {
        // Otherwise the first 1.7 releases would defer every later change.
        ReflectiveFields.set(NOTIFYING, families, false);
        AshleyOperationQueues.dropDone(engine);
    }

    @Override
    public boolean setUpdating(boolean updating) {
        boolean before = (Boolean) EngineReflection.get(UPDATING, engine);
        ReflectiveFields.set(UPDATING, engine, updating);
        return before;
    }

    @Override
    public Class<?> entityClass() {
        return Entity.class;
    }

    @Override
    public int slotOf(Object entity) {
        return index.slotOf(entity);
    }

    @Override
    public int slotOfLookup(Object source, int id) {
        return index.slotOfDrawn(source);
    }

    @Override
    public Entity entityAt(int slot) {
        Entity entity = index.at(slot);
        if (entity == null) {
            throw new IllegalArgumentException("the entity is no longer in the engine");
        }
        return entity;
    }

    @Override
    public List<?> systems() {
        List<EntitySystem> systems = new ArrayList<>();
        ImmutableArray<EntitySystem> all = engine.getSystems();
        for (int i = 0; i < all.size(); i++) {
            systems.add(all.get(i));
        }
        return systems;
    }

    /** Reads the field, since a game's {@code checkProcessing} may have side effects. */
    @Override
    public boolean isEnabled(Object system) {
        return (Boolean) EngineReflection.get(PROCESSING, system);
    }

    @Override
    public void setEnabled(Object system, boolean enabled) {
        ((EntitySystem) system).setProcessing(enabled);
    }

    private final class Mapped implements Column {
        private final Class<? extends Component> type;
        private final ComponentMapper<?> mapper;
        private final BitSet holders;

        Mapped(Class<? extends Component> type) {
            this.type = type;
            mapper = ComponentMapper.getFor(type);
            holders = index.holders(type);
        }

        @Override
        public @Nullable Object get(int slot) {
            return mapper.get(entityAt(slot));
        }

        @Override
        public int next(int slot) {
            return holders.nextSetBit(slot);
        }

        @Override
        public int size() {
            return holders.cardinality();
        }

        @Override
        public void put(int slot, Object component) {
            sparing(slot, () -> entityAt(slot).add(type.cast(component)));
        }

        @Override
        public void remove(int slot) {
            sparing(slot, () -> entityAt(slot).remove(type));
        }

        private void sparing(int slot, Runnable change) {
            Object old = get(slot);
            pools.sparing(old == null ? List.of() : List.of(old), change);
        }
    }
}
