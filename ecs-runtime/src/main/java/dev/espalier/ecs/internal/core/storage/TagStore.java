package dev.espalier.ecs.internal.core.storage;

import dev.espalier.ecs.internal.core.binding.PoolBinding;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The store of a type with no fields. It keeps only a presence bit, and every entity shares one instance. */
public final class TagStore extends ComponentStore {
    private @Nullable Object instance;
    private @Nullable Object @Nullable [] page;

    public TagStore(PoolBinding binding, HookQueue signals) {
        super(binding, signals);
    }

    @Override
    public @Nullable Object find(int slot) {
        return has(slot) ? instance : null;
    }

    @Override
    public @Nullable Object[] page(int index) {
        if (page == null || page[0] == null) {
            page = new Object[SlotBitmap.PAGE_SIZE];
            Arrays.fill(page, instance);
        }
        return page;
    }

    @Override
    public String storage() {
        return "tag";
    }

    @Override
    void write(int slot, Object component) {
        if (instance == null) {
            instance = component;
        }
    }

    @Override
    void erase(int slot) {}

    @Override
    boolean needsErasing() {
        return false;
    }

    @Override
    void eraseAll() {}
}
