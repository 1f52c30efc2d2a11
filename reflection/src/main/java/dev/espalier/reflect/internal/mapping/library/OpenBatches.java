package dev.espalier.reflect.internal.mapping.library;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Ends the libGDX batches and shape renderers that a system left open when it threw. They would otherwise refuse to
 * begin in the next frame.
 */
public final class OpenBatches {
    /** Enough for a field such as {@code screen.game.batch}. */
    private static final int DEPTH = 3;

    private static final Object[] NO_ARGUMENTS = {};

    private static final class Batch {
        final Object object;
        final Method isDrawing;
        final Method end;
        boolean wasDrawing;

        Batch(Object object) throws NoSuchMethodException {
            this.object = object;
            isDrawing = object.getClass().getMethod("isDrawing");
            end = object.getClass().getMethod("end");
        }

        boolean call(Method method) {
            try {
                return method.trySetAccessible() && Boolean.TRUE.equals(method.invoke(object, NO_ARGUMENTS));
            } catch (ReflectiveOperationException e) {
                // A batch that cannot be ended fails in the next frame, with the game's own message.
                return false;
            }
        }
    }

    private final List<Batch> batches = new ArrayList<>();
    private final Set<Object> systems = Collections.newSetFromMap(new IdentityHashMap<>());

    public boolean includes(Object system) {
        return systems.contains(system);
    }

    /** Adds the batches that these systems reach. One system may draw through another, so they are kept together. */
    public void include(List<?> all) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        batches.forEach(batch -> seen.add(batch.object));
        List<Object> level = new ArrayList<>();
        all.stream().filter(systems::add).filter(seen::add).forEach(level::add);
        for (int depth = 0; depth < DEPTH; depth++) {
            List<Object> reached = level.stream()
                    .flatMap(holder -> references(holder).stream())
                    .filter(seen::add)
                    .toList();
            level.clear();
            reached.forEach(held -> {
                if (!addIfBatch(held)) {
                    level.add(held);
                }
            });
        }
    }

    private boolean addIfBatch(Object object) {
        try {
            return LibraryClasses.isBatch(object.getClass()) && batches.add(new Batch(object));
        } catch (NoSuchMethodException | LinkageError otherRelease) {
            return false;
        }
    }

    private static List<Object> references(Object holder) {
        List<Object> found = new ArrayList<>();
        try {
            for (Class<?> at = holder.getClass();
                    at != null && !LibraryClasses.isPlatform(at);
                    at = at.getSuperclass()) {
                for (Field field : at.getDeclaredFields()) {
                    if (!field.getType().isPrimitive() && !field.getType().isArray() && field.trySetAccessible()) {
                        Object held =
                                ReflectiveFields.get(field, Modifier.isStatic(field.getModifiers()) ? at : holder);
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

    /** Notes which are drawing as a system starts. Whoever began those will end them. */
    public void beforeSystem() {
        for (int i = 0; i < batches.size(); i++) {
            Batch batch = batches.get(i);
            batch.wasDrawing = batch.call(batch.isDrawing);
        }
    }

    /** Ends those that have been begun since. */
    public void endBegun() {
        for (Batch batch : batches) {
            if (!batch.wasDrawing && batch.call(batch.isDrawing)) {
                batch.call(batch.end);
            }
        }
    }
}
