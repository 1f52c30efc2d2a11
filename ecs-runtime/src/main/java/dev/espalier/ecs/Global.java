package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.binding.ClassBinding;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.GlobalStore;
import dev.espalier.reflect.annotation.Opaque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A holder for one value that belongs to the whole world, such as the score. Keep it in a field to skip the look-up; it
 * stays valid for the life of the world, and sees what a load or the editor puts there.
 */
@Opaque
public final class Global<T> {
    private final ClassBinding<T> binding;
    private final ComponentStore store;
    private final @Nullable String name;

    Global(ClassBinding<T> binding, ComponentStore store, @Nullable String name) {
        this.binding = binding;
        this.store = store;
        this.name = name;
    }

    public boolean isSet() {
        return store.size() > 0;
    }

    /** The value, or null if none is set. */
    public @Nullable T find() {
        return binding.javaType().cast(store.find(GlobalStore.SLOT));
    }

    /** The value, which must be set. */
    public T get() {
        T value = find();
        if (value == null) {
            throw store.signals()
                    .violation(
                            EcsException.Reason.NO_SUCH_COMPONENT,
                            "the global " + this + " is not set; put one first, or use find or obtain");
        }
        return value;
    }

    /** The value; if none is set, the type's default is set first. */
    public T obtain() {
        T value = find();
        return value != null ? value : put(binding.info().newDefault());
    }

    /** Sets the value, and returns it. */
    public T put(T value) {
        store.put(GlobalStore.SLOT, Objects.requireNonNull(value, "a global cannot be null; use remove"));
        return value;
    }

    /** Removes the value, and says whether there was one. */
    public boolean remove() {
        boolean wasSet = isSet();
        if (wasSet) {
            store.remove(GlobalStore.SLOT);
        }
        return wasSet;
    }

    @Override
    public String toString() {
        return name == null ? binding.label() : binding.label() + "#" + name;
    }
}
