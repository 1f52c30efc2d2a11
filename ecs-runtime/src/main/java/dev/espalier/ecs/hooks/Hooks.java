package dev.espalier.ecs.hooks;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Pool;
import dev.espalier.ecs.Visitor;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.annotation.Opaque;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Connects hooks to a world's pools. A hook runs on the world's thread once the whole change is complete: after all of
 * a create, a destroy, a batch, a patch or a load. So it sees loaded values and live references, is never called for a
 * change that was refused, and may change the world; the hooks for that run after it. A direct field write runs no
 * hook.
 *
 * <p>If hooks throw, the rest still run and the first failure reaches the caller, with the change made. After a patch
 * or a load it is logged instead.
 */
@Opaque
public final class Hooks {
    private final World world;

    private Hooks(World world) {
        this.world = world;
    }

    public static Hooks of(World world) {
        return new Hooks(world);
    }

    public <T> Connection onAdd(Class<T> type, BiConsumer<Entity, ? super T> hook) {
        HookObserver<T> observer = observe(type);
        observer.onAdd = hook;
        return observer;
    }

    /** The hook gets the old component and the new one. After an edit in place, they are the same object. */
    public <T> Connection onReplace(Class<T> type, Visitor.Of3<Entity, ? super T, ? super T> hook) {
        HookObserver<T> observer = observe(type);
        observer.onReplace = hook;
        return observer;
    }

    /** The hook gets the component that is gone. Its entity may be dead by then. */
    public <T> Connection onRemove(Class<T> type, Visitor.Of3<Entity, ? super T, Removal> hook) {
        HookObserver<T> observer = observe(type);
        observer.onRemove = hook;
        return observer;
    }

    /**
     * Reuses instances: one that is removed or destroyed goes through {@code reset} after its other hooks, and {@link
     * Pool#obtain} hands it out again. So do not keep one, or share it between entities. What a patch removes is
     * not reused, since undo may bring it back.
     */
    public <T> Connection reuse(Class<T> type, Consumer<? super T> reset) {
        return new ComponentRecycler<>(world, type, reset);
    }

    private <T> HookObserver<T> observe(Class<T> type) {
        return new HookObserver<>(
                WorldInternals.inside(world),
                WorldInternals.store(world, type),
                world.pool(type).type());
    }
}
