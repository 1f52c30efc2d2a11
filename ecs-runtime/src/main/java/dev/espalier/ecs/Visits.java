package dev.espalier.ecs;

import dev.espalier.reflect.internal.access.Templates;
import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * The loop behind {@code each}. One loop for all of a game's callbacks could inline none of them, so a class of callback
 * that has seen many entities gets a copy of {@link VisitLoop} to itself.
 */
abstract class Visits {
    /** A copy costs about a millisecond and a class, which a callback for a few entities would never earn back. */
    static final int ENTITIES_BEFORE_A_COPY = 50_000;

    /** Racy on purpose: at worst two worlds' threads each make a copy, and any loop serves any callback. */
    private static final class Choice {
        Visits loop = Shared.LOOP;
        int entitiesLeft = ENTITIES_BEFORE_A_COPY;
    }

    // Apart, so that initialising this class never waits for its own subclass.
    private static final class Shared {
        static final Visits LOOP = new VisitLoop();
    }

    private static final ClassValue<Choice> BY_CALLBACK = new ClassValue<>() {
        @Override
        protected Choice computeValue(Class<?> callback) {
            return new Choice();
        }
    };

    /** Calls {@code action} for each entity of the cursor's current run, and returns how many that was. */
    abstract int visitRun(Cursor cursor, int types, boolean withEntity, Object action);

    /**
     * Runs a whole pass, and closes it.
     *
     * @param action takes the entity if {@code withEntity}, and then the view's components
     */
    static void each(Cursor cursor, int types, boolean withEntity, Object action) {
        try (cursor) {
            Choice choice = BY_CALLBACK.get(action.getClass());
            while (cursor.nextRun()) {
                int visited = choice.loop.visitRun(cursor, types, withEntity, action);
                if (choice.entitiesLeft > 0) {
                    choice.entitiesLeft -= visited;
                    choice.loop = choice.entitiesLeft > 0 ? choice.loop : copy();
                }
            }
        }
    }

    private static Visits copy() {
        try {
            return (Visits) Templates.copy(MethodHandles.lookup(), "VisitLoop", List.of())
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            // Where classes cannot be defined, as in a native image, the shared loop is only slower.
            return Shared.LOOP;
        }
    }
}
