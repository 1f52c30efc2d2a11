package dev.espalier.inspector.internal.artemis;

import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import dev.espalier.inspector.internal.foreign.Members;
import dev.espalier.reflect.internal.access.Fields;
import dev.espalier.reflect.internal.library.HeldResources;
import dev.espalier.reflect.internal.library.Libraries;
import java.lang.reflect.Field;
import java.util.IdentityHashMap;

/** Keeps Artemis from resetting and reusing the pooled components that undo may restore. */
final class PoolBypass {
    private static final Field REMOVER = Members.field(ComponentMapper.class, "purgatory");
    private static final Field POOL = Members.field(REMOVER.getType(), "pool");

    private final IdentityHashMap<Object, Object> poolsByRemover = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Boolean> mustReset = new IdentityHashMap<>();

    /**
     * Hides a component's pool until {@link #end}. One that holds a physics body cannot come back anyway, and its
     * {@code reset} may be what frees the body.
     */
    void spare(ComponentMapper<?> mapper, Object component) {
        if (!(component instanceof PooledComponent)) {
            return;
        }
        Object remover = Members.get(REMOVER, mapper);
        Object pool = poolsByRemover.computeIfAbsent(remover, first -> Members.get(POOL, first));
        boolean holdsResource = new HeldResources(Libraries::isFreedWithOwner).in(component) != null;
        Fields.set(POOL, remover, mustReset.merge(remover, holdsResource, Boolean::logicalOr) ? pool : null);
    }

    void end() {
        poolsByRemover.forEach((remover, pool) -> Fields.set(POOL, remover, pool));
        poolsByRemover.clear();
        mustReset.clear();
    }
}
