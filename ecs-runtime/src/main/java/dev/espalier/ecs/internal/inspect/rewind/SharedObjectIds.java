package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.reflect.internal.mapping.TypeModel;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the shared objects of a recording, so that a restore can give each holder the same instance that it had. No
 * object is kept alive by this. On the world's thread.
 */
final class SharedObjectIds {
    static final int NONE = 0;

    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
    private final Map<Known, Known> byObject = new HashMap<>();
    private final Map<Integer, Known> byId = new HashMap<>();
    private int last;

    /** An object with its number and its model. Two are equal while they refer to one object. */
    static final class Known extends WeakReference<Object> {
        final int id;
        final TypeModel model;
        private final int hash;

        private Known(Object object, int id, TypeModel model, @Nullable ReferenceQueue<Object> queue) {
            super(object, queue);
            this.id = id;
            this.model = model;
            hash = System.identityHashCode(object);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            Object object = get();
            return other == this || (object != null && other instanceof Known known && known.refersTo(object));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    int idOf(Object object, TypeModel model) {
        Known known = byObject.get(new Known(object, NONE, model, null));
        if (known != null) {
            return known.id;
        }
        for (Object gone = collected.poll(); gone != null; gone = collected.poll()) {
            byObject.remove(gone);
            byId.remove(((Known) gone).id, gone);
        }
        assign(++last, object, model);
        return last;
    }

    /** Assigns a number to the object that a restore has built to replace the original. */
    void assign(int id, Object object, TypeModel model) {
        Known known = new Known(object, id, model, collected);
        byObject.put(known, known);
        byId.put(id, known);
    }

    @Nullable
    Known find(int id) {
        return byId.get(id);
    }
}
