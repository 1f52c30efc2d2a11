package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.internal.mapping.ObjectMatcher;
import dev.espalier.reflect.internal.mapping.ObjectPathAccess;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.mapping.library.art.ArtKind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The libGDX animation that an edit replaces or writes into. A game shares its animations and swaps them as an entity
 * moves, so an undo that went by the path would write into another one.
 *
 * @param inner the edited place within it
 */
record EditedAnimation(ObjectMatcher.Match animation, FieldPath inner) {
    /** Null if the path leads through no animation. */
    static @Nullable EditedAnimation along(WorldAccess world, PoolAccess pool, long entity, FieldPath path) {
        TypeModel model = pool.storage().equals("objects") && pool.javaType() != null ? world.modelOf(pool) : null;
        if (model == null || !model.isForeign() || pool.givesCopies()) {
            return null;
        }
        List<FieldPath.Step> steps = path.steps();
        try {
            for (int depth = 1; depth <= steps.size(); depth++) {
                ObjectMatcher.Match found = ObjectPathAccess.find(model, pool.raw(entity), path.prefix(depth));
                if (found != null && ArtKind.of(found.object().getClass()) == ArtKind.ANIMATION) {
                    return new EditedAnimation(found, new FieldPath(steps.subList(depth, steps.size())));
                }
            }
            return null;
        } catch (ValueException insideAValue) {
            return null;
        }
    }

    /** The write of a value to the same place of the same animation, whoever holds it by then. */
    ObjectWrite writing(Value value) {
        TypeModel model = animation.model();
        FieldPath place = inner;
        return new ObjectWrite(
                animation.object(),
                (owner, next) -> {
                    Value old = ObjectPathAccess.read(model, owner, place);
                    var unused = ObjectPathAccess.write(model, owner, place, (Value) Objects.requireNonNull(next));
                    return old;
                },
                value);
    }
}
