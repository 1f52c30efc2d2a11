package dev.espalier.ecs.internal.core.storage;

import dev.espalier.ecs.internal.core.binding.PoolBinding;
import org.jspecify.annotations.Nullable;

/** The store of one global, which has the single slot {@link #SLOT}. */
public final class GlobalStore extends ComponentStore {
    public static final int SLOT = 0;

    private final @Nullable String name;
    private final @Nullable Object[] value = {null};

    public GlobalStore(PoolBinding binding, HookQueue signals, @Nullable String name) {
        super(binding, signals);
        this.name = name;
    }

    /** Null for the plain global of its type. */
    public @Nullable String name() {
        return name;
    }

    @Override
    public @Nullable Object find(int slot) {
        return value[slot];
    }

    @Override
    public String storage() {
        return binding().javaType() == null ? "values" : "objects";
    }

    @Override
    void write(int slot, Object component) {
        value[slot] = component;
    }

    @Override
    void erase(int slot) {
        value[slot] = null;
    }

    @Override
    void eraseAll() {
        erase(SLOT);
    }
}
