package dev.espalier.ecs.internal.core.storage;

import dev.espalier.ecs.internal.core.binding.PoolBinding;
import org.jspecify.annotations.Nullable;

/** A store of objects in pages. They keep their identity for as long as they are stored. */
public final class ObjectStore extends ComponentStore {
    private final PagedArray<Object> pages = new PagedArray<>();

    public ObjectStore(PoolBinding binding, HookQueue signals) {
        super(binding, signals);
    }

    /** For reading. */
    public PagedArray<Object> pages() {
        return pages;
    }

    @Override
    public @Nullable Object find(int slot) {
        return pages.get(slot);
    }

    @Override
    public @Nullable Object[] page(int page) {
        return pages.page(page);
    }

    @Override
    public String storage() {
        return binding().javaType() == null ? "values" : "objects";
    }

    @Override
    void write(int slot, Object component) {
        pages.set(slot, component);
    }

    /** Adds components to consecutive slots if this {@link #isPlain} and none has one, and says whether it did. */
    public boolean addRun(int first, Object[] components) {
        int held = present().next(first);
        if (!isPlain() || (held >= 0 && held < first + components.length)) {
            return false;
        }
        pages.setRun(first, components);
        gainRun(first, first + components.length);
        return true;
    }

    @Override
    void erase(int slot) {
        pages.clear(slot);
    }

    @Override
    void eraseAll() {
        pages.clearAll();
    }

    @Override
    public long bytes() {
        return super.bytes() + pages.bytes() + (long) size() * binding().bytesEach();
    }
}
