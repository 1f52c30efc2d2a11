package dev.espalier.ecs;

import dev.espalier.reflect.internal.access.HiddenClassTemplates;
import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * The loop that implements {@code each}. The JIT could inline no callback into a loop that all of them share, so a
 * callback class that has visited many entities gets its own copy of {@link EachLoopTemplate}.
 */
abstract class EachLoop {
    /** A copy costs about a millisecond and a class, which is not worth it for a callback that sees few entities. */
    static final int ENTITIES_BEFORE_A_COPY = 50_000;

    /** Racy on purpose: at worst two worlds' threads each make a copy, and any loop serves any callback. */
    private static final class LoopChoice {
        EachLoop loop = Shared.LOOP;
        int entitiesLeft = ENTITIES_BEFORE_A_COPY;
    }

    // This is a separate class, so that initialising the outer class never waits for its own subclass.
    private static final class Shared {
        static final EachLoop LOOP = new EachLoopTemplate();
    }

    private static final ClassValue<LoopChoice> BY_CALLBACK = new ClassValue<>() {
        @Override
        protected LoopChoice computeValue(Class<?> callback) {
            return new LoopChoice();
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
            LoopChoice choice = BY_CALLBACK.get(action.getClass());
            while (cursor.nextRun()) {
                int visited = choice.loop.visitRun(cursor, types, withEntity, action);
                if (choice.entitiesLeft > 0) {
                    choice.entitiesLeft -= visited;
                    choice.loop = choice.entitiesLeft > 0 ? choice.loop : copy();
                }
            }
        }
    }

    private static EachLoop copy() {
        try {
            return (EachLoop) HiddenClassTemplates.copy(MethodHandles.lookup(), "EachLoopTemplate", List.of())
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            // Where classes cannot be defined, as in a native image, the shared loop is only slower.
            return Shared.LOOP;
        }
    }
}
