package dev.espalier.inspector.internal.ashley;

import com.badlogic.ashley.core.Engine;
import dev.espalier.inspector.internal.foreign.Members;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Accesses one of an engine's private managers. In the first 1.7 releases the engine itself has that role. */
record EnginePart(@Nullable Field field) {
    static EnginePart named(String name) {
        return new EnginePart(Members.fieldIfAny(Engine.class, name));
    }

    Class<?> type() {
        return field == null ? Engine.class : field.getType();
    }

    Object of(Engine engine) {
        return field == null ? engine : Members.get(field, engine);
    }
}
