package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.TombstoneStore.Trace;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.bodies.BodyHolders;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.mapping.BodyModel;
import dev.espalier.reflect.internal.mapping.ObjectMatcher;
import dev.espalier.reflect.internal.mapping.ObjectPathAccess;
import dev.espalier.reflect.internal.mapping.ObjectSnapshot;
import dev.espalier.reflect.internal.mapping.library.Scene2dActors;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyIdentity;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An edit inside a Box2D body. A game often answers such an edit by removing the entity that held the body, and leaves the
 * body as edited. Undo then goes to the body itself.
 *
 * @param actor where the entity was, if it is a scene2d actor
 */
record BodyFieldChange(
        UndoTombstone.OfField field,
        ObjectWrite direct,
        @Nullable ActorPlace actor) implements UndoTombstone {
    record ActorPlace(WeakReference<Object> actor, WeakReference<Object> parent, int index, long tick) {
        /** Only a removal in the very next tick can be put down to the edit. */
        void putBack(WorldAccess world) {
            Object removed = actor.get();
            Object group = parent.get();
            if (removed != null
                    && group != null
                    && world.loop().tick() - tick <= 1
                    && Scene2dActors.parentOf(removed) == null) {
                Scene2dActors.call(group, "addActorAt", index, removed);
            }
        }
    }

    static BodyFieldChange of(WorldAccess world, UndoTombstone.OfField field, ObjectWrite direct) {
        Object source = field.pool().givesCopies() ? field.pool().source(field.entity()) : null;
        Object parent =
                source != null && Scene2dActors.isActor(source.getClass()) ? Scene2dActors.parentOf(source) : null;
        return new BodyFieldChange(
                field,
                direct,
                source == null || parent == null
                        ? null
                        : new ActorPlace(
                                new WeakReference<>(source),
                                new WeakReference<>(parent),
                                world.tree().indexOf(field.entity()),
                                world.loop().tick()));
    }

    /** The write that brings back what a path holds now, or null if the path does not lead into a usable body. */
    static @Nullable ObjectWrite remember(WorldAccess world, PoolAccess pool, long entity, FieldPath path) {
        if (!BodyHolders.declaresBodies(world, pool)) {
            return null;
        }
        List<FieldPath.Step> steps = path.steps();
        try {
            for (int depth = 1; depth < steps.size(); depth++) {
                ObjectMatcher.Match found =
                        ObjectPathAccess.find(world.modelOf(pool), pool.raw(entity), path.prefix(depth));
                if (found != null && found.model() instanceof BodyModel model) {
                    return writing(model, found.object(), new FieldPath(steps.subList(depth, steps.size())));
                }
            }
            return null;
        } catch (ValueException insideAValue) {
            return null;
        }
    }

    private static ObjectWrite writing(BodyModel model, Object body, FieldPath inner) {
        Predicate<Object> isSame = BodyIdentity.weakTestOf(body);
        return new ObjectWrite(
                body,
                (owner, kept) -> {
                    if (!isSame.test(owner)) {
                        throw new EcsException(
                                EcsException.Reason.NO_SUCH_ENTITY, "the game has destroyed the body that was edited");
                    }
                    ObjectSnapshot now = ObjectPathAccess.remember(model, owner, inner);
                    var unused = ObjectPathAccess.set(
                            model, owner, inner, ((ObjectSnapshot) Objects.requireNonNull(kept)).restore());
                    return now;
                },
                ObjectPathAccess.remember(model, body, inner));
    }

    @Override
    public List<Trace> traces() {
        return field.traces();
    }

    @Override
    public Edit restore(PatchJournal journal) {
        if (field.entity() == WorldAccess.GLOBALS || journal.world().entities().isAlive(field.entity())) {
            return journal.bodies().editing(field.entity(), field.pool(), () -> field.restore(journal));
        }
        Edit redo = direct.restore(journal);
        if (actor != null) {
            actor.putBack(journal.world());
        }
        return redo;
    }
}
