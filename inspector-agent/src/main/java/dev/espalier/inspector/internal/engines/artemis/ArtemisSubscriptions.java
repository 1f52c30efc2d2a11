package dev.espalier.inspector.internal.engines.artemis;

import com.artemis.Aspect;
import com.artemis.EntitySubscription;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.World;
import com.artemis.utils.Bag;
import com.artemis.utils.IntBag;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Inspects and guards the listeners of an Artemis world's entity subscriptions. */
final class ArtemisSubscriptions {
    private static final Field EXTRA = EngineReflection.field(EntitySubscription.class, "extra");
    private static final Field LISTENERS = EngineReflection.field(EXTRA.getType(), "listeners");

    private final World world;

    ArtemisSubscriptions(World world) {
        this.world = world;
    }

    /** The class that calls the listeners. */
    static Class<?> notifier() {
        return EXTRA.getType();
    }

    boolean hasListener(Object listener) {
        return all().stream()
                .anyMatch(each -> ArtemisMemberships.listOf(listenersOf(each)).contains(listener));
    }

    private List<EntitySubscription> all() {
        return ArtemisMemberships.listOf(world.getAspectSubscriptionManager().getSubscriptions());
    }

    @SuppressWarnings("unchecked") // The field's own type.
    private static Bag<SubscriptionListener> listenersOf(EntitySubscription subscription) {
        return (Bag<SubscriptionListener>) EngineReflection.get(LISTENERS, EngineReflection.get(EXTRA, subscription));
    }

    /** The aspects of those that hold this entity and have a listener. */
    List<Aspect> watching(int id) {
        return all().stream()
                .filter(each ->
                        each.getActiveEntityIds().get(id) && !listenersOf(each).isEmpty())
                .map(EntitySubscription::getAspect)
                .toList();
    }

    /**
     * Runs an update to its end whatever the listeners throw, and then throws the first. Artemis itself would stop, and
     * leave the remaining subscriptions with entities that no longer exist.
     */
    void updateAll(Runnable update) {
        List<Throwable> thrown = new ArrayList<>();
        replaceListeners(listener -> new GuardedListener(listener, thrown));
        try {
            update.run();
        } finally {
            replaceListeners(listener -> listener instanceof GuardedListener shielded ? shielded.listener() : listener);
        }
        if (!thrown.isEmpty()) {
            throw EngineReflection.rethrow(thrown.get(0));
        }
    }

    private void replaceListeners(UnaryOperator<SubscriptionListener> replacement) {
        for (EntitySubscription subscription : all()) {
            Bag<SubscriptionListener> listeners = listenersOf(subscription);
            for (int i = 0; i < listeners.size(); i++) {
                listeners.set(i, replacement.apply(listeners.get(i)));
            }
        }
    }

    private record GuardedListener(SubscriptionListener listener, List<Throwable> thrown)
            implements SubscriptionListener {
        @Override
        public void inserted(IntBag ids) {
            attempt(() -> listener.inserted(ids));
        }

        @Override
        public void removed(IntBag ids) {
            attempt(() -> listener.removed(ids));
        }

        private void attempt(Runnable call) {
            try {
                call.run();
            } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
                thrown.add(e);
            }
        }
    }
}
