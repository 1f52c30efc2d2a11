package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.reflect.internal.model.Encoder;
import dev.espalier.reflect.internal.model.Model;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a restore that would leave null where an opaque object was, which would make the game's systems fail.
 *
 * @param fieldsInUse as {@code Type.field}, each opaque field of a component that has held an object
 */
record OpaqueParts(Set<String> fieldsInUse) {

    /** @param added the type of a component that replaces no existing one; null for any other object */
    void require(String name, long entity, Value recorded, Model model, Object built, @Nullable TypeDef added) {
        if (!Trees.holdsOpaque(recorded)) {
            return;
        }
        Value shown = new Encoder().encode(model, built);
        Trees.walk(recorded, (path, part) -> {
            // A component's own opaque field is recorded alike whether or not it is set.
            boolean had = part.equals(PoolCapture.NOT_RECORDED)
                    ? added != null && fieldsInUse.contains(added.name() + "." + path)
                    : Trees.isOpaque(part);
            if (had && isNullAt(shown, recorded, path)) {
                throw new EcsException(
                        EcsException.Reason.UNSUPPORTED,
                        "cannot restore: " + Trees.place(name, path) + " of " + Lookup.text(entity)
                                + " is opaque and was not recorded, so it would come back as null. Choose a later tick, give the field a default, or"
                                + " make it transient and fill it in an onAdd hook");
            }
        });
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
        return value instanceof Value.Struct struct && struct.has(Trees.KIND);
    }
}
