package dev.espalier.inspector.internal.engines.artemis;

import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.HeldResourceFinder;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import java.lang.reflect.Field;
import java.util.IdentityHashMap;

/** Keeps Artemis from resetting and reusing the pooled components that undo may restore. */
final class ArtemisPoolBypass {
    private static final Field REMOVER = EngineReflection.field(ComponentMapper.class, "purgatory");
    private static final Field POOL = EngineReflection.field(REMOVER.getType(), "pool");

    private final IdentityHashMap<Object, Object> poolsByRemover = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Boolean> mustReset = new IdentityHashMap<>();

    /**
     * Hides a component's pool until {@link #end}. One that holds a light or a joint cannot come back anyway, and its
     * {@code reset} may be what frees that.
     */
    void spare(ComponentMapper<?> mapper, Object component) {
        if (!(component instanceof PooledComponent)) {
            return;
        }
        Object remover = EngineReflection.get(REMOVER, mapper);
        Object pool = poolsByRemover.computeIfAbsent(remover, first -> EngineReflection.get(POOL, first));
        boolean holdsResource = new HeldResourceFinder(LibraryClasses::isLostWithOwner)
                        .passingActors()
                        .in(component)
                != null;
        ReflectiveFields.set(POOL, remover, mustReset.merge(remover, holdsResource, Boolean::logicalOr) ? pool : null);
    }

    void end() {
        poolsByRemover.forEach((remover, pool) -> ReflectiveFields.set(POOL, remover, pool));
        poolsByRemover.clear();
        mustReset.clear();
    }
}
