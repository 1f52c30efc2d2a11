package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.EntityComponentContext;
import com.github.quillraven.fleks.EntityService;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.collection.Bag;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Accesses {@code EntityRef}, the reference that newer releases of Fleks invalidate when its entity is removed. A world
 * has at most one for each entity.
 */
final class FleksEntityRefs {
    /** Null in a release that has none, in which no method here may be called. */
    static final @Nullable Class<?> TYPE = FleksEntityCalls.fleksClassIfAny("EntityRef");

    private static final @Nullable Field VALID = TYPE == null ? null : EngineReflection.field(TYPE, "valid");
    private static final @Nullable Field ID = TYPE == null ? null : EngineReflection.field(TYPE, "entity");

    private final World world;
    private final Map<Integer, Object> ofHeldEntities = new HashMap<>();

    FleksEntityRefs(World world) {
        this.world = world;
    }

    static Object none() {
        return EngineReflection.get(EngineReflection.field(Objects.requireNonNull(TYPE), "NONE"), null);
    }

    /** The id that a reference stands for, or -1 if its entity is gone for good. */
    int idOf(Object reference) {
        int id = (Integer) EngineReflection.get(Objects.requireNonNull(ID), reference);
        boolean valid = (Boolean) EngineReflection.get(Objects.requireNonNull(VALID), reference);
        return valid || ofHeldEntities.get(id) == reference ? id : -1;
    }

    Object to(int id) {
        Object kept = ofHeldEntities.get(id);
        return kept != null
                ? kept
                : Objects.requireNonNull(EngineReflection.call(
                        FleksEntityCalls.method(EntityComponentContext.class, "getRef", 1), world, id));
    }

    /** Call it before the entity is removed. */
    void keep(int id) {
        Object reference = TYPE == null ? null : all().getOrNull(id);
        if (reference != null) {
            ofHeldEntities.put(id, reference);
        }
    }

    /** Makes the references to a restored entity valid again. */
    void restore(int id) {
        Object reference = ofHeldEntities.remove(id);
        if (reference != null) {
            ReflectiveFields.set(Objects.requireNonNull(VALID), reference, true);
            all().set(id, reference);
        }
    }

    /** Call it when an id is given back without a removal, or is no longer held. */
    void forget(int id) {
        ofHeldEntities.remove(id);
    }

    @SuppressWarnings("unchecked") // The bag holds references.
    private Bag<Object> all() {
        return (Bag<Object>)
                EngineReflection.get(EngineReflection.field(EntityService.class, "refs"), world.getEntityService());
    }
}
