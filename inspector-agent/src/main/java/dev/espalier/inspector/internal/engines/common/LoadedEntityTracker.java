package dev.espalier.inspector.internal.engines.common;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells whether an entity that a level loader made still exists. It keeps neither the entity nor its world alive. */
public interface LoadedEntityTracker {
    /** The result gives the entity until that is destroyed, and from then on null, even if the engine reuses it. */
    Supplier<@Nullable Object> track(Object entity);

    /** For an engine that reuses its entity objects, and so must report each removal. */
    final class ByRemovals implements LoadedEntityTracker {
        private final Map<Object, WeakReference<@Nullable Object>> tracked = new WeakHashMap<>();

        @Override
        public Supplier<@Nullable Object> track(Object entity) {
            return tracked.computeIfAbsent(entity, WeakReference::new)::get;
        }

        public void removed(Object entity) {
            WeakReference<@Nullable Object> reference = tracked.remove(entity);
            if (reference != null) {
                reference.clear();
            }
        }
    }
}
