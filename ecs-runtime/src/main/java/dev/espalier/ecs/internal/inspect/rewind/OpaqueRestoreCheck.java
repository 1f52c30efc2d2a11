package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.reflect.internal.mapping.ObjectEncoder;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a restore that would leave null where an opaque object was, which would make the game's systems fail.
 *
 * @param fieldsInUse as {@code Type.field}, each opaque field of a component that has held an object
 */
record OpaqueRestoreCheck(Set<String> fieldsInUse) {

    /** @param added the type of a component that replaces no existing one; null for any other object */
    void require(String name, long entity, Value recorded, TypeModel model, Object built, @Nullable TypeDef added) {
        FieldPath path = firstLost(recorded, model, built, added);
        if (path != null) {
            throw new EcsException(
                    EcsException.Reason.UNSUPPORTED,
                    "cannot restore: " + ValueTrees.place(name, path) + " of " + WorldLookup.text(entity)
                            + " is opaque and was not recorded, so it would come back as null. Choose a later tick, give the field a default, or"
                            + " make it transient and fill it in an onAdd hook");
        }
    }

    /** The first place where an object was and is null now, if there is one. */
    @Nullable
    FieldPath firstLost(Value recorded, TypeModel model, Object built, @Nullable TypeDef added) {
        if (!ValueTrees.holdsOpaque(recorded)) {
            return null;
        }
        Value shown = new ObjectEncoder().encode(model, built);
        List<FieldPath> lost = new ArrayList<>();
        ValueTrees.walk(recorded, (path, part) -> {
            // A component's own opaque field is recorded alike whether or not it is set.
            boolean had = part.equals(PoolCapture.NOT_RECORDED)
                    ? added != null && fieldsInUse.contains(added.name() + "." + path)
                    : ValueTrees.isOpaque(part);
            if (had && isNullAt(shown, recorded, path)) {
                lost.add(path);
            }
        });
        return lost.isEmpty() ? null : lost.get(0);
    }

    /** The path is one in the recorded value, which may name the class of a collection where the shown one does not. */
    private static boolean isNullAt(Value shown, Value recorded, FieldPath path) {
        Value at = shown;
        try {
            for (int depth = 0; depth < path.steps().size(); depth++) {
                if (!isWrapper(path.prefix(depth).get(recorded)) || isWrapper(at)) {
                    at = new FieldPath(List.of(path.steps().get(depth))).get(at);
                }
            }
            return at.isNull();
        } catch (ValueException absent) {
            return true;
        }
    }

    private static boolean isWrapper(Value value) {
        return value instanceof Value.Struct struct && struct.has(ValueTrees.KIND);
    }
}
