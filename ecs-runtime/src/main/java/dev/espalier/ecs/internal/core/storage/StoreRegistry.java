package dev.espalier.ecs.internal.core.storage;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.binding.ClassBinding;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.core.binding.HiddenHandles;
import dev.espalier.ecs.internal.core.binding.PoolBinding;
import dev.espalier.ecs.internal.core.binding.SharedObjectStore;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.binding.ValueBinding;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.catalog.AnnotatedComponentFinder;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.ObjectDecoder;
import dev.espalier.reflect.internal.migration.RenameCheck;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A world's pools and globals, by class or type name. It converts a pool of values when its class becomes known. */
public final class StoreRegistry {
    private record Key(
            PoolBinding binding, boolean global, @Nullable String name) {}

    /**
     * A tag whose entities views skip unless they mention it.
     *
     * @param meansDisabled whether a view that includes the disabled takes them too
     */
    public record Skipped(ComponentStore store, boolean meansDisabled) {}

    /** The callbacks to the world that owns these stores. */
    public interface Owner {
        /** A live slot's entity, for a message. */
        String describe(int slot);

        long handle(int slot);

        /** A pool was made, and is still empty. */
        void opened(ComponentStore pool);

        /** A pool of values became one of a class; {@code before} has the types that its values followed. */
        void converted(Schema before);
    }

    private final WorldSchema types;
    private final HookQueue signals;
    private final Owner owner;
    private final IdentityHashMap<Class<?>, Function<PoolBinding, ComponentStore>> chosen = new IdentityHashMap<>();
    private List<Skipped> skipped = List.of();
    private final IdentityHashMap<Class<?>, ClassBinding<?>> classes = new IdentityHashMap<>();
    private final Map<String, ValueBinding> classless = new LinkedHashMap<>();
    private final Map<Key, ComponentStore> stores = new LinkedHashMap<>();
    private final SharedObjectStore shared = new SharedObjectStore();
    private ComponentStore @Nullable [] pools;

    public StoreRegistry(WorldSchema types, HookQueue signals, Owner owner) {
        this.types = types;
        this.signals = signals;
        this.owner = owner;
    }

    public SharedObjectStore sharedObjects() {
        return shared;
    }

    public boolean isDisabled(int slot) {
        for (int i = 0; i < skipped.size(); i++) {
            if (skipped.get(i).meansDisabled() && skipped.get(i).store().has(slot)) {
                return true;
            }
        }
        return false;
    }

    /** The tags that views skip. The list is replaced, never changed, when it grows. */
    public List<Skipped> skipped() {
        return skipped;
    }

    public void skipInViews(ComponentStore tag, boolean meansDisabled) {
        skipped = Stream.concat(skipped.stream(), Stream.of(new Skipped(tag, meansDisabled)))
                .toList();
    }

    /** Says how the pool of a class that has none yet is to be made. */
    public void choose(Class<?> type, Function<PoolBinding, ComponentStore> factory) {
        if (Arrays.stream(pools()).anyMatch(pool -> pool.binding().javaType() == type)) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    type.getSimpleName() + " already has a pool; choose its storage before it is used or loaded");
        }
        chosen.put(type, factory);
        types.addClass(type);
    }

    /** Every pool, oldest first. The array is shared, and replaced when a pool is added. */
    public ComponentStore[] pools() {
        ComponentStore[] known = pools;
        return known != null ? known : index();
    }

    /** Every pool and every global's store. */
    public Collection<ComponentStore> all() {
        return stores.values();
    }

    public ComponentStore pool(PoolBinding binding) {
        return store(new Key(binding, false, null));
    }

    public ComponentStore global(PoolBinding binding, @Nullable String name) {
        return store(new Key(binding, true, name));
    }

    private ComponentStore store(Key key) {
        ComponentStore store = stores.get(key);
        if (store == null) {
            store = create(key);
            stores.put(key, store);
            pools = null;
        }
        return store;
    }

    private ComponentStore create(Key key) {
        PoolBinding binding = key.binding();
        if (key.global()) {
            return new GlobalStore(binding, signals, key.name());
        }
        Function<PoolBinding, ComponentStore> factory = chosen.get(binding.javaType());
        boolean tag = binding instanceof ClassBinding<?> bound && bound.isTag();
        ComponentStore pool = factory != null
                ? factory.apply(binding)
                : tag ? new TagStore(binding, signals) : new ObjectStore(binding, signals);
        if (binding.label().equals(SharedObjects.NAME)) {
            pool.observe(new StoreObserver() {
                @Override
                public void removed(int slot, Object old) {
                    shared.keep(owner.handle(slot), (Value) old);
                }
            });
        }
        owner.opened(pool);
        return pool;
    }

    private ComponentStore[] index() {
        ComponentStore[] all = stores.values().stream()
                .filter(store -> !(store instanceof GlobalStore))
                .toArray(ComponentStore[]::new);
        pools = all;
        return all;
    }

    /** The binding of a class. The first call takes over whatever a file stored under the class's name. */
    @SuppressWarnings("unchecked") // The map holds each class's own binding.
    public <T> ClassBinding<T> bind(Class<T> type) {
        ClassBinding<T> binding = (ClassBinding<T>) classes.get(type);
        if (binding == null) {
            binding = new ClassBinding<>(type, types.registry());
            ValueBinding predecessor = classless.isEmpty() ? null : predecessor(binding.def());
            Schema before = null;
            int mark = signals.hold();
            try {
                if (predecessor != null) {
                    before = convert(predecessor, binding);
                } else if (!classless.isEmpty()) {
                    refuseRenamed(type, binding.def());
                }
            } catch (RuntimeException e) {
                signals.discard(mark);
                throw e;
            }
            classes.put(type, binding);
            types.addClass(type);
            try {
                if (before != null) {
                    owner.converted(before);
                    // A component that one of these holds is an object now, and its pool must have that same object.
                    shared.heldComponents().forEach(this::bind);
                }
            } finally {
                signals.release();
            }
        }
        return binding;
    }

    /** The binding of a type by its description: its class if the registry knows one, otherwise values. */
    public PoolBinding bind(TypeDef type) {
        ValueBinding known = classless.get(type.name());
        if (known != null) {
            return known;
        }
        TypeInfo<?> info = types.classNamed(type.name());
        if (info != null) {
            return bind(info.javaType());
        }
        types.pin(type);
        return classless.computeIfAbsent(type.name(), name -> new ValueBinding(name, types::schema));
    }

    private @Nullable ValueBinding predecessor(TypeDef type) {
        List<String> names = new ArrayList<>(List.of(type.name()));
        names.addAll(type.formerNames());
        for (String name : names) {
            if (classless.containsKey(name)) {
                return classless.get(name);
            }
        }
        List<ValueBinding> alike = classless.values().stream()
                .filter(binding -> binding.def().shortName().equals(type.shortName())
                        || type.formerNames().contains(binding.def().shortName()))
                .toList();
        boolean unique = alike.size() == 1 && types.classesWithShortName(type.shortName()) == 1;
        return unique ? alike.get(0) : null;
    }

    /** Checks only a class stored under its Java name, since only then is it clear that the old class is gone. */
    private void refuseRenamed(Class<?> type, TypeDef def) {
        if (!def.name().equals(type.getCanonicalName())
                || types.loose().containsKey(def.name())
                || !RegistryInternals.servesGame(types.registry())) {
            return;
        }
        String qualifier =
                def.name().substring(0, def.name().length() - def.shortName().length());
        for (ValueBinding loaded : classless.values()) {
            TypeDef stored = loaded.def();
            if (stored.name().equals(qualifier + stored.shortName())
                    && RenameCheck.isSameShape(stored, def)
                    && types.registry().find(stored.name()) == null
                    && !AnnotatedComponentFinder.exists(
                            RegistryInternals.catalogsOf(types.registry()), stored.name())) {
                throw new EcsException(
                        EcsException.Reason.BAD_VALUE,
                        "the loaded " + stored.shortName() + " would be left unused; "
                                + RenameCheck.typeMessage(stored, def));
            }
        }
    }

    /** Returns the types that the values followed. */
    private Schema convert(ValueBinding from, ClassBinding<?> to) {
        Map<Key, ComponentStore> converted = new LinkedHashMap<>();
        new LinkedHashMap<>(stores).forEach((key, store) -> {
            if (key.binding() == from) {
                Key newKey = new Key(to, key.global(), key.name());
                converted.put(newKey, converted(store, create(newKey)));
            }
        });
        Schema before = Schema.of(Stream.concat(
                        types.schema().types().stream().filter(type -> !type.equals(to.def())), Stream.of(from.def()))
                .toList());
        stores.putAll(converted);
        forget(Set.of(from));
        // An unloaded entity may still hold components without a class.
        if (classless.isEmpty()
                && stores.values().stream()
                        .noneMatch(store ->
                                store.size() > 0 && store.binding().label().equals("EntityUnloaded"))) {
            shared.clear();
        }
        return before;
    }

    private ComponentStore converted(ComponentStore from, ComponentStore to) {
        ClassBinding<?> binding = (ClassBinding<?>) to.binding();
        Kind kind = new Kind.Named(binding.def().name());
        int[] slots = from.slots();
        var upgrade = binding.upgradeFrom(from.binding().def(), types.loose().values());
        Schema schema = types.registry().schema();
        ObjectDecoder decoder = new ObjectDecoder(shared);
        GlobalStore global = from instanceof GlobalStore it ? it : null;
        for (int slot : slots) {
            try {
                Value value = upgrade.apply((Value) Objects.requireNonNull(from.find(slot)));
                ExtraFields parts = ExtraFields.split(schema, kind, schema.conform(kind, value, problem -> {}));
                Object component = HiddenHandles.restore(
                        binding.info(),
                        ClassBinding.decode(binding.info(), parts.knownIn(binding.def(), value), decoder),
                        parts.unknown());
                if (shared.hasAliases()) {
                    long holder = global != null ? SharedObjects.Key.GLOBALS : owner.handle(slot);
                    component = shared.adopt(
                            holder, binding.def(), global == null ? null : global.name(), binding.model(), component);
                }
                to.add(slot, component);
                to.setExtras(slot, parts.unknown().without(HiddenHandles.KEY));
                to.setDisabled(slot, from.isDisabled(slot));
            } catch (ValueException e) {
                String holder = from instanceof GlobalStore ? "the globals" : owner.describe(slot);
                throw new EcsException(
                        EcsException.Reason.BAD_VALUE,
                        "the loaded " + from.binding().label() + " of " + holder + " does not fit the class " + kind
                                + ": " + e.getMessage(),
                        e);
            }
        }
        to.setOrder(from.order() == null ? null : slots);
        return to;
    }

    /** The types that have no class, for {@link #forgetUnusedBut}. */
    public Set<ValueBinding> classless() {
        return Set.copyOf(classless.values());
    }

    /** Drops the types without a class that hold nothing, apart from these. */
    public void forgetUnusedBut(Set<ValueBinding> kept) {
        Set<PoolBinding> used = all().stream()
                .filter(store -> store.size() > 0)
                .map(ComponentStore::binding)
                .collect(Collectors.toSet());
        forget(classless.values().stream()
                .filter(binding -> !kept.contains(binding) && !used.contains(binding))
                .collect(Collectors.toSet()));
    }

    private void forget(Set<ValueBinding> bindings) {
        stores.keySet().removeIf(key -> bindings.contains(key.binding()));
        classless.values().removeAll(bindings);
        if (!bindings.isEmpty()) {
            types.unpin(bindings.stream().map(ValueBinding::label).toList());
        }
        pools = null;
    }
}
