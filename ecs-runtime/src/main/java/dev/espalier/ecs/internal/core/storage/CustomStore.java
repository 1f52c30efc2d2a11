package dev.espalier.ecs.internal.core.storage;

import dev.espalier.ecs.internal.core.binding.PoolBinding;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A store whose components the game keeps in its own structure. Presence is still tracked here. */
public final class CustomStore extends ComponentStore {
    /** The callbacks that the game supplies. */
    public record Backend(IntFunction<Object> get, ObjIntConsumer<Object> set, IntConsumer clear, LongSupplier bytes) {}

    private final Backend backend;

    public CustomStore(PoolBinding binding, HookQueue signals, Backend backend) {
        super(binding, signals);
        this.backend = backend;
    }

    @Override
    public @Nullable Object find(int slot) {
        return has(slot) ? backend.get().apply(slot) : null;
    }

    @Override
    public String storage() {
        return "custom";
    }

    @Override
    void write(int slot, Object component) {
        backend.set().accept(component, slot);
    }

    @Override
    void erase(int slot) {
        backend.clear().accept(slot);
    }

    @Override
    void eraseAll() {
        for (int slot : slots()) {
            erase(slot);
        }
    }

    @Override
    public long bytes() {
        return super.bytes() + backend.bytes().getAsLong();
    }
}
