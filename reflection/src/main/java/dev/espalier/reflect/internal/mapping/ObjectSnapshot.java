package dev.espalier.reflect.internal.mapping;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A snapshot of an object and of everything that a write could change in place, so that it can be restored. */
public final class ObjectSnapshot {
    private final @Nullable Object object;
    private final List<Runnable> steps = new ArrayList<>(0);
    private @Nullable Set<Object> seen;
    private int depth;

    ObjectSnapshot(@Nullable Object object) {
        this.object = object;
    }

    void keep(TypeModel model, @Nullable Object part) {
        if (part == null || depth > ObjectEncoder.MAX_DEPTH) {
            return;
        }
        if (seen == null) {
            seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
        }
        if (seen.add(part)) {
            depth++;
            model.modelOf(part).keep(part, this);
            depth--;
        }
    }

    void add(Runnable step) {
        steps.add(step);
    }

    /** Gives the object its old contents again, and returns it. */
    public @Nullable Object restore() {
        steps.forEach(Runnable::run);
        return object;
    }
}
