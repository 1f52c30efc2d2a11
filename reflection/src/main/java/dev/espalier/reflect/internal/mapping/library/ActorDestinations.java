package dev.espalier.reflect.internal.mapping.library;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Notes where an actor that is on no stage belongs, until its component enters a world. It keeps no actor alive. */
public final class ActorDestinations {
    /** Why the actor is not in the game. */
    public enum Origin {
        COPIED,
        LOADED,
        REMOVED
    }

    /**
     * An actor's place in a stage.
     *
     * @param group refers to nothing if the actor had no parent, or if that is not known
     * @param index its place among the group's children
     */
    public record Destination(Origin origin, WeakReference<@Nullable Object> group, int index) {}

    /** A game's actor may define equality, as a Kotlin data class does, so a {@code WeakHashMap} would not do. */
    private static final class Key extends WeakReference<Object> {
        private final int hash;

        Key(Object actor) {
            super(actor, COLLECTED);
            hash = System.identityHashCode(actor);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other == this || (other instanceof Key key && !refersTo(null) && key.refersTo(get()));
        }
    }

    private static final ReferenceQueue<Object> COLLECTED = new ReferenceQueue<>();
    private static final Map<Key, Destination> BY_ACTOR = new ConcurrentHashMap<>();

    private ActorDestinations() {}

    /** The place that an actor has now, or the one after it. */
    public static Destination placeOf(Object actor, Origin origin) {
        Object group = Scene2dActors.parentOf(actor);
        int index = group == null ? 0 : (Integer) Objects.requireNonNull(Scene2dActors.call(actor, "getZIndex"));
        return new Destination(origin, new WeakReference<>(group), origin == Origin.COPIED ? index + 1 : index);
    }

    public static @Nullable Destination of(Object actor) {
        return BY_ACTOR.get(new Key(actor));
    }

    public static void put(Object actor, Destination destination) {
        for (Object gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
            BY_ACTOR.remove(gone);
        }
        BY_ACTOR.put(new Key(actor), destination);
    }

    public static void remove(Object actor) {
        BY_ACTOR.remove(new Key(actor));
    }
}
