package dev.espalier.reflect.internal.mapping.library;

import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the library objects that a component holds, such as a physics body. Unlike a save it also looks into transient
 * and {@code @Opaque} fields, since a game frees what is in those too. It runs none of the game's code.
 */
public final class HeldResourceFinder {
    private static final ClassValue<List<Field>> REFERENCES = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            try {
                return ReflectiveFields.of(type).stream()
                        .filter(field -> !field.isSynthetic() && mayLeadOn(field.getType()))
                        .filter(field ->
                                !LibraryClasses.isPlatform(field.getDeclaringClass()) && field.trySetAccessible())
                        .toList();
            } catch (LinkageError e) {
                // The class mentions one that is not on the class path.
                return List.of();
            }
        }
    };

    /** An object that was found, and the component's own field that leads to it. */
    public record Found(@Nullable Field field, Object resource) {
        /** Such as {@code body holds a Body}. */
        @Override
        public String toString() {
            Class<?> type = resource.getClass();
            while (type.isAnonymousClass()) {
                type = type.getSuperclass();
            }
            String name = type.getName().replaceFirst(".*[.$]", "");
            return (field == null ? "this" : field.getName()) + " holds "
                    + ("AEIOU".indexOf(name.charAt(0)) < 0 ? "a " : "an ") + name;
        }
    }

    private final Predicate<Object> wanted;
    private boolean passesActors;

    /** Objects known to lead to nothing that is wanted. One that many components share is searched only once. */
    private final Set<Object> cleared = Collections.newSetFromMap(new IdentityHashMap<>());

    /** An instance is valid for one change to a world, during which the game does not run. */
    public HeldResourceFinder(Predicate<Class<?>> wanted) {
        this(object -> wanted.test(object.getClass()), Set.of());
    }

    private HeldResourceFinder(Predicate<Object> wanted, Set<Object> ignored) {
        this.wanted = object -> !ignored.contains(object) && wanted.test(object);
    }

    /** A finder of particular objects, whatever their class. */
    public static HeldResourceFinder ofObjects(Predicate<Object> wanted) {
        return new HeldResourceFinder(wanted, Set.of());
    }

    /** A finder that passes over some objects, which are given in an identity set. */
    public static HeldResourceFinder except(Set<Object> ignored, Predicate<Class<?>> wanted) {
        return new HeldResourceFinder(object -> wanted.test(object.getClass()), ignored);
    }

    /**
     * Makes it pass over the actors that another engine's world can copy and bring back, and search what the game keeps
     * in those. An actor in a transient field is none of them.
     */
    public HeldResourceFinder passingActors() {
        passesActors = true;
        return this;
    }

    /** Every object of a wanted class that a component leads to. */
    public static List<Object> allIn(Object component, Predicate<Class<?>> wanted) {
        List<Object> all = new ArrayList<>(1);
        ofObjects(object -> wanted.test(object.getClass()) && !all.add(object)).in(component);
        return all;
    }

    /** The first object of a wanted class in a component, or null. */
    public @Nullable Found in(Object component) {
        if (wanted.test(component)) {
            return new Found(null, component);
        }
        for (Field field : REFERENCES.get(component.getClass())) {
            Object start = ReflectiveFields.get(field, component);
            Object found = start == null
                    ? null
                    : search(start, component, passesActors && !Modifier.isTransient(field.getModifiers()));
            if (found != null) {
                return new Found(field, found);
            }
        }
        return null;
    }

    private @Nullable Object search(Object start, Object component, boolean passing) {
        List<Object> reached = new ArrayList<>();
        Consumer<@Nullable Object> reach = object -> {
            if (object != null && object != component && mayLeadOn(object.getClass()) && cleared.add(object)) {
                reached.add(object);
            }
        };
        reach.accept(start);
        for (int next = 0; next < reached.size(); next++) {
            if (passing && goesWith(component, reached.get(next))) {
                partsOfActor(reached.get(next), reach);
            } else if (wanted.test(reached.get(next))) {
                reached.forEach(cleared::remove);
                return reached.get(next);
            }
            parts(reached.get(next), reach);
        }
        return null;
    }

    /** Whether an object is an actor that can be moved, or that lies below one which the component holds. */
    private static boolean goesWith(Object component, Object object) {
        if (!Scene2dActors.isActor(object.getClass()) || Scene2dActors.isMovable(object)) {
            return Scene2dActors.isActor(object.getClass());
        }
        for (Object held : allIn(component, Scene2dActors::isActor)) {
            for (Object above = object; above != null; above = Scene2dActors.parentOf(above)) {
                if (above == held && Scene2dActors.isMovable(held)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The actors below it go with it, whatever their place, and any other that it refers to is left alone. */
    private static void partsOfActor(Object actor, Consumer<@Nullable Object> reach) {
        for (Field field : REFERENCES.get(actor.getClass())) {
            Object held = ReflectiveFields.get(field, actor);
            if ((!Scene2dActors.isLibraryClass(field.getDeclaringClass())
                            || field.getName().equals("userObject"))
                    && held != null
                    && !Scene2dActors.isActor(held.getClass())) {
                reach.accept(held);
            }
        }
        Scene2dActors.items(actor, "children").forEach(child -> partsOfActor(child, reach));
    }

    private static void parts(Object object, Consumer<@Nullable Object> reach) {
        Class<?> type = object.getClass();
        LibraryContainer container = LibraryContainer.of(type);
        Object plain = container == null ? object : container.view(object);
        if (plain instanceof Object[] array) {
            Arrays.asList(array).forEach(reach);
        } else if (!LibraryClasses.isPlatform(plain.getClass())) {
            if (!LibraryClasses.isClosed(type) && !isEspalierInternal(type)) {
                REFERENCES.get(type).forEach(field -> reach.accept(ReflectiveFields.get(field, object)));
            }
        } else if (plain instanceof Collection<?> items) {
            items.forEach(reach);
        } else if (plain instanceof Map<?, ?> map) {
            map.keySet().forEach(reach);
            map.values().forEach(reach);
        } else if (plain instanceof Optional<?> optional) {
            optional.ifPresent(reach);
        } else if (plain instanceof AtomicReference<?> reference) {
            reach.accept(reference.get());
        }
    }

    /** Whether this is an Espalier object such as a world, through which every other component could be reached. */
    private static boolean isEspalierInternal(Class<?> type) {
        return type.isAnnotationPresent(Opaque.class) && type.getName().startsWith("dev.espalier.");
    }

    /** An enum's constants belong to no component. */
    private static boolean mayLeadOn(Class<?> type) {
        if (type.isArray()) {
            return mayLeadOn(type.getComponentType());
        }
        return !type.isPrimitive()
                && type != String.class
                && !Enum.class.isAssignableFrom(type)
                && !(Number.class.isAssignableFrom(type) && Modifier.isFinal(type.getModifiers()));
    }
}
