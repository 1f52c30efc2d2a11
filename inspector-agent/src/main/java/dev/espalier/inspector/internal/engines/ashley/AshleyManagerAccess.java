package dev.espalier.inspector.internal.engines.ashley;

import com.badlogic.ashley.core.Engine;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Accesses one of an engine's private managers. In the first 1.7 releases the engine itself has that role. */
record AshleyManagerAccess(@Nullable Field field) {
    static AshleyManagerAccess named(String name) {
        return new AshleyManagerAccess(EngineReflection.fieldIfAny(Engine.class, name));
    }

    Class<?> type() {
        return field == null ? Engine.class : field.getType();
    }

    Object of(Engine engine) {
        return field == null ? engine : EngineReflection.get(field, engine);
    }
}
