package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.collection.BitArray;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The entities that have one tag, or a component of one class under one Fleks type. What the inspector sees is the
 * component itself, or an instance of a class from {@link FleksStandInLoader}.
 */
final class FleksPool {
    private static final Field COMPONENTS = EngineReflection.field(ComponentsHolder.class, "components");

    final BitSet slots = new BitSet();

    /** The class of what the inspector sees. */
    final Class<?> shown;

    /** Null for a tag. */
    final @Nullable Class<?> component;

    /** Gives the game's object for a tag, which may initialise its class. Null for a component. */
    final @Nullable Supplier<Object> tag;

    private final @Nullable Field content;
    private final @Nullable Object tagStandIn;

    /** The type's bit in a mask, or -1 while no entity has been seen with it. */
    private int bit = -1;

    private @Nullable ComponentsHolder<?> holder;

    /** Stand-ins by slot, so that reading the same component twice gives the same object. */
    private @Nullable Object[] standIns = {};

    private FleksPool(Class<?> shown, @Nullable Class<?> component, @Nullable Supplier<Object> tag) {
        this.shown = shown;
        this.component = component;
        this.tag = tag;
        content = component == null || component == shown
                ? null
                : EngineReflection.field(shown, FleksStandInLoader.FIELD);
        tagStandIn = component == null ? newStandIn() : null;
    }

    static FleksPool ofClass(Class<?> component) {
        return new FleksPool(component, component, null);
    }

    /** For one of several types that a class has. */
    static FleksPool ofType(String name, Class<?> component) {
        return new FleksPool(FleksStandInLoader.define(name, component), component, null);
    }

    static FleksPool ofTag(String name, Supplier<Object> tag) {
        return new FleksPool(FleksStandInLoader.define(name, null), null, tag);
    }

    /** A holder's array, by id. It is replaced when it grows. */
    static @Nullable Object[] arrayOf(ComponentsHolder<?> holder) {
        return (Object[]) EngineReflection.get(COMPONENTS, holder);
    }

    static @Nullable Object componentIn(@Nullable ComponentsHolder<?> holder, int slot) {
        if (holder == null) {
            return null;
        }
        @Nullable Object[] components = arrayOf(holder);
        return slot < components.length ? components[slot] : null;
    }

    /** Puts a component into a holder without calling its {@code onAdd}. */
    static void place(ComponentsHolder<?> holder, int slot, @Nullable Object component) {
        if (slot >= arrayOf(holder).length) {
            ReflectiveFields.set(COMPONENTS, holder, Arrays.copyOf(arrayOf(holder), 2 * slot + 1));
        }
        arrayOf(holder)[slot] = component;
    }

    void bind(int typeBit, @Nullable ComponentsHolder<?> typeHolder) {
        bit = typeBit;
        holder = typeHolder;
    }

    int bit() {
        return bit;
    }

    /** Null for a tag. */
    @Nullable
    ComponentsHolder<?> holder() {
        return holder;
    }

    /** What the inspector sees of an entity with this mask, or null if it is not in the pool. */
    @Nullable
    Object get(int slot, BitArray mask) {
        if (component == null) {
            return bit >= 0 && mask.get(bit) ? tagStandIn : null;
        }
        Object found = componentIn(holder, slot);
        if (found == null || found.getClass() != component) {
            return null;
        }
        if (content == null) {
            return found;
        }
        Object known = slot < standIns.length ? standIns[slot] : null;
        return known != null && unwrap(known) == found ? known : remember(slot, newStandIn(found));
    }

    private Object remember(int slot, Object standIn) {
        if (slot >= standIns.length) {
            standIns = Arrays.copyOf(standIns, 2 * slot + 1);
        }
        standIns[slot] = standIn;
        return standIn;
    }

    /** The game's component in what the inspector sees. */
    Object unwrap(Object seen) {
        return content == null ? seen : EngineReflection.get(content, seen);
    }

    void drop(int slot) {
        // Clearing a set's last bit makes it look for the one before, so only a bit that is set is cleared.
        if (slots.get(slot)) {
            slots.clear(slot);
            if (slot < standIns.length) {
                standIns[slot] = null;
            }
        }
    }

    private Object newStandIn(Object... arguments) {
        try {
            return shown.getConstructors()[0].newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }
}
