package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.UniqueId;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.collection.Bag;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds or makes the pool for each bit of an entity's mask. One bit may have components of several classes. */
final class FleksPools {
    private static final @Nullable Field TAGS = EngineReflection.fieldIfAny(World.class, "tagCache");
    private static final FleksPool[] NO_POOLS = {};

    private final World world;
    private final FleksTypeSearch search;
    private final List<FleksPool> all = new ArrayList<>();
    private final Map<Class<?>, FleksPool> byShownClass = new HashMap<>();
    private final Map<String, FleksPool> tagsByName = new HashMap<>();
    private final Set<String> standInNames = new HashSet<>();

    private FleksPool[][] byBit = {};
    private int reported;

    FleksPools(World world, FleksTypeSearch search) {
        this.search = search;
        this.world = world;
    }

    List<FleksPool> all() {
        return all;
    }

    /** Passes on the classes of the pools that are new since the last call. */
    void report(Consumer<Class<?>> classes) {
        while (reported < all.size()) {
            classes.accept(all.get(reported++).shown);
        }
    }

    /** The bit may stand for another type in the game's next run, so the name is one that no other run has. */
    private static String numbered(String stem, int bit) {
        return stem + "_" + bit + "_of_" + ProcessHandle.current().pid();
    }

    FleksPool showing(Class<?> shown) {
        FleksPool pool = byShownClass.get(shown);
        return pool != null ? pool : add(FleksPool.ofClass(shown));
    }

    private FleksPool add(FleksPool pool) {
        all.add(pool);
        byShownClass.put(pool.shown, pool);
        return pool;
    }

    /** The pool of what a slot has under a set bit. Null if the game's code threw before the component was stored. */
    @Nullable
    FleksPool at(int slot, int bit) {
        Bag<ComponentsHolder<?>> holders = world.getComponentService().getHoldersBag();
        ComponentsHolder<?> holder = holders.hasNoValueAtIndex(bit) ? null : holders.get(bit);
        Object component = FleksPool.componentIn(holder, slot);
        FleksPool known = find(bit, component == null ? null : component.getClass());
        if (known != null) {
            return known;
        }
        return holder != null && component != null ? learn(bit, holder, (Component<?>) component) : learnTag(bit);
    }

    private @Nullable FleksPool find(int bit, @Nullable Class<?> component) {
        for (FleksPool pool : bit < byBit.length ? byBit[bit] : NO_POOLS) {
            if (pool.component == component) {
                return pool;
            }
        }
        return null;
    }

    /** The pool to store what the inspector has made or kept. A component goes under its own type. */
    FleksPool toStore(Object seen) {
        FleksPool pool = showing(seen.getClass());
        if (pool.tag != null) {
            Object tag = pool.tag.get();
            int bit = ((UniqueId<?>) tag).getId();
            tags().put(bit, tag);
            if (pool.bit() < 0) {
                file(pool, bit, null);
            }
        } else if (pool.bit() < 0) {
            Component<?> component = (Component<?>) seen;
            int bit = component.type().getId();
            FleksPool known = find(bit, seen.getClass());
            FleksPool own = known != null
                    ? known
                    : learn(bit, world.getComponentService().wildcardHolder(component.type()), component);
            if (own != pool) {
                throw new IllegalArgumentException("this " + seen.getClass().getSimpleName() + " has the type "
                        + own.shown.getSimpleName() + "; add that instead");
            }
        }
        return pool;
    }

    private FleksPool learn(int bit, ComponentsHolder<?> holder, Component<?> component) {
        Class<?> own = component.getClass();
        ComponentType<?> type = component.type();
        // The game may have changed the field that the type depends on since it added the component.
        boolean known = type.getId() == bit;
        String name = known && !FleksTypeNames.isOwnType(own, type) ? FleksTypeNames.ofType(own, type) : null;
        FleksPool plain = byShownClass.get(own);
        FleksPool pool;
        if (known && name == null && (plain == null || plain.bit() < 0)) {
            pool = showing(own);
        } else if (name != null && !name.equals(own.getName().replace('$', '.')) && standInNames.add(name)) {
            pool = add(FleksPool.ofType(name, own));
        } else {
            pool = add(FleksPool.ofType(numbered(own.getName().replace('$', '.'), bit), own));
        }
        return file(pool, bit, holder);
    }

    FleksPool declareTag(String name, Supplier<Object> tag) {
        return tagsByName.computeIfAbsent(name, key -> add(FleksPool.ofTag(name, tag)));
    }

    /** The pool of one of several types of a class, before any entity has it. */
    FleksPool declareType(String name, Class<?> component, ComponentType<?> type) {
        standInNames.add(name);
        return file(
                add(FleksPool.ofType(name, component)),
                type.getId(),
                world.getComponentService().wildcardHolder(type));
    }

    private @Nullable FleksPool learnTag(int bit) {
        Object tag = TAGS == null ? null : tags().get(bit);
        if (tag == null) {
            return null;
        }
        String name = FleksTypeNames.ofTag(tag);
        name = name != null ? name : search.constantNameOf(tag);
        return file(declareTag(name != null ? name : numbered("fleks.Tag", bit), () -> tag), bit, null);
    }

    private FleksPool file(FleksPool pool, int bit, @Nullable ComponentsHolder<?> holder) {
        pool.bind(bit, holder);
        if (bit >= byBit.length) {
            int known = byBit.length;
            byBit = Arrays.copyOf(byBit, 2 * bit + 1);
            Arrays.fill(byBit, known, byBit.length, NO_POOLS);
        }
        byBit[bit] = Arrays.copyOf(byBit[bit], byBit[bit].length + 1);
        byBit[bit][byBit[bit].length - 1] = pool;
        return pool;
    }

    @SuppressWarnings("unchecked") // The field maps a tag's id to the tag.
    private Map<Integer, Object> tags() {
        return (Map<Integer, Object>) EngineReflection.get(Objects.requireNonNull(TAGS), world);
    }
}
