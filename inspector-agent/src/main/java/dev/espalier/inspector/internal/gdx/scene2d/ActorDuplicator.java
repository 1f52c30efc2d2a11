package dev.espalier.inspector.internal.gdx.scene2d;

import com.badlogic.gdx.scenes.scene2d.Actor;
import dev.espalier.inspector.internal.gdx.entities.GdxLabels;
import dev.espalier.inspector.internal.gdx.entities.GdxRoot;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.CopyScope;
import dev.espalier.reflect.internal.mapping.ObjectCopier;
import dev.espalier.reflect.internal.mapping.library.ActorDestinations;
import dev.espalier.reflect.internal.values.ForeignEntities;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Field;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Copies the actors of a stage as it would those in components. That needs a registry of its own, since in the world's an
 * actor is only a reference.
 */
final class ActorDuplicator {
    private record NoEntities() implements ForeignEntities {
        @Override
        public Class<?> entityClass() {
            return Void.class;
        }

        @Override
        public boolean holdsIds(Field field) {
            return false;
        }

        @Override
        public long handleOf(Object entity) {
            return HandleBits.NONE;
        }

        @Override
        public Object entityOf(long handle) {
            throw new IllegalArgumentException("this registry has no entities");
        }
    }

    private record OneTree(Actor top) implements CopyScope.Ownership {
        @Override
        public boolean owns(Object actor) {
            return actor == top;
        }

        @Override
        public boolean isOriginal(Object object) {
            return false;
        }

        @Override
        public boolean isReference(Class<?> type) {
            return false;
        }
    }

    private @Nullable Registry registry;
    private @Nullable CopyScope latest;

    /** A copy with no parent; or, for one below the actor that was copied last, its part of that copy. */
    Actor copyOf(Actor actor) {
        Object made = latest == null ? null : latest.take(actor);
        if (made != null) {
            return (Actor) made;
        }
        if (registry == null) {
            registry = new Registry();
            RegistryInternals.adapt(registry, new NoEntities());
        }
        CopyScope scope = new CopyScope(LongUnaryOperator.identity());
        scope.setOwnership(new OneTree(actor));
        try {
            ObjectCopier.copy(
                    RegistryInternals.entryOf(registry.type(Actor.class)).model(), actor, scope);
        } catch (ValueException e) {
            throw GdxRoot.refusal(
                    "this " + GdxLabels.shortName(actor.getClass()) + " cannot be copied: " + e.getMessage());
        }
        latest = scope;
        Actor copy = (Actor) Objects.requireNonNull(scope.take(actor));
        ActorDestinations.remove(copy);
        return copy;
    }

    /** Lets go of the game's objects, once a change is over. */
    void forget() {
        latest = null;
    }
}
