package dev.espalier.reflect.internal.library;

import dev.espalier.reflect.internal.access.Fields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * The libGDX batches and shape renderers within reach of a system. One that the system began before it threw would
 * refuse to begin in the next frame.
 */
public final class OpenBatches {
    /** Enough for a field such as {@code screen.game.batch}. */
    private static final int DEPTH = 3;

    private final List<Object> batches = new ArrayList<>();
    private final boolean[] wasDrawing;

    public OpenBatches(Object system) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Object> level = List.of(system);
        for (int depth = 0; depth < DEPTH; depth++) {
            List<Object> next = new ArrayList<>();
            for (Object holder : level) {
                for (Object held : references(holder)) {
                    if (seen.add(held)) {
                        (Libraries.isBatch(held.getClass()) ? batches : next).add(held);
                    }
                }
            }
            level = next;
        }
        wasDrawing = new boolean[batches.size()];
    }

    private static List<Object> references(Object holder) {
        List<Object> found = new ArrayList<>();
        try {
            for (Class<?> at = holder.getClass(); at != null && !Libraries.isPlatform(at); at = at.getSuperclass()) {
                for (Field field : at.getDeclaredFields()) {
                    if (!field.getType().isPrimitive() && !field.getType().isArray() && field.trySetAccessible()) {
                        Object held = Fields.get(field, Modifier.isStatic(field.getModifiers()) ? at : holder);
                        if (held != null) {
                            found.add(held);
                        }
                    }
                }
            }
        } catch (LinkageError e) {
            // The class mentions one that is not on the class path.
        }
        return found;
    }

    /** Notes which are drawing as the system starts. Whoever began those will end them. */
    public void beforeSystem() {
        for (int i = 0; i < wasDrawing.length; i++) {
            wasDrawing[i] = ask(batches.get(i), "isDrawing");
        }
    }

    /** Ends those that have been begun since. */
    public void endBegun() {
        for (int i = 0; i < wasDrawing.length; i++) {
            if (!wasDrawing[i] && ask(batches.get(i), "isDrawing")) {
                ask(batches.get(i), "end");
            }
        }
    }

    private static boolean ask(Object batch, String name) {
        try {
            var method = batch.getClass().getMethod(name);
            return method.trySetAccessible() && Boolean.TRUE.equals(method.invoke(batch));
        } catch (ReflectiveOperationException | LinkageError e) {
            // A batch that cannot be ended fails in the next frame, with the game's own message.
            return false;
        }
    }
}
