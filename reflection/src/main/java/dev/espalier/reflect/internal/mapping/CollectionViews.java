package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the final or transient fields in which a constructor puts an unmodifiable view of another field. */
final class CollectionViews {
    /** One such field, and the one that it shows. */
    record View(Field field, Field source) {
        /** Whether this object's field can be the view. One that another constructor made may hold something else. */
        boolean isIn(Object owner) {
            Object view = ReflectiveFields.get(field, owner);
            Object shown = ReflectiveFields.get(source, owner);
            return view != null
                    && shown != null
                    && (Modifier.isTransient(field.getModifiers()) || sizeOf(view) == sizeOf(shown));
        }

        /** Makes the field show what its source holds now. */
        void renew(Object owner) {
            Object shown = ReflectiveFields.get(source, owner);
            Object view = shown == null ? null : wrap(shown, field.getType());
            if (view != null) {
                ReflectiveFields.set(field, owner, view);
            }
        }
    }

    private CollectionViews() {}

    /** @param constructor makes a new instance, which is modified to detect which fields are views */
    static List<View> find(List<Field> fields, Supplier<@Nullable Object> constructor) {
        List<Field> containers = fields.stream()
                .filter(field -> ContainerFactory.isContainer(field.getType()))
                .toList();
        List<View> views = new ArrayList<>();
        for (Field field : containers) {
            if (Modifier.isFinal(field.getModifiers()) || Modifier.isTransient(field.getModifiers())) {
                containers.stream()
                        .filter(source -> !source.equals(field) && wrapsAs(field, source))
                        .map(source -> new View(field, source))
                        .filter(view -> follows(view, constructor))
                        .findFirst()
                        .ifPresent(views::add);
            }
        }
        return List.copyOf(views);
    }

    private static boolean wrapsAs(Field field, Field source) {
        return field.getType().isInterface() && field.getType().isAssignableFrom(source.getType());
    }

    @SuppressWarnings("unchecked") // The instance is thrown away.
    private static boolean follows(View candidate, Supplier<@Nullable Object> constructor) {
        try {
            Object owner = constructor.get();
            Object view = owner == null ? null : ReflectiveFields.get(candidate.field(), owner);
            if (owner == null || view == null || !view.getClass().getName().contains("Collections$Unmodifiable")) {
                return false;
            }
            Object shown = ReflectiveFields.get(candidate.source(), owner);
            // A collection that every instance gets is the game's own, and must not change.
            if (shown == null
                    || shown == ReflectiveFields.get(candidate.source(), Objects.requireNonNull(constructor.get()))) {
                return false;
            }
            int before = sizeOf(view);
            if (sizeOf(shown) > 0) {
                ContainerFactory.setContents(shown, shown instanceof Map ? Map.of() : List.of());
            } else if (shown instanceof Map) {
                ((Map<Object, Object>) shown).put("", "");
            } else {
                ((Collection<Object>) shown).add("");
            }
            return sizeOf(view) != before;
        } catch (RuntimeException | LinkageError | AssertionError cannotTell) {
            return false;
        }
    }

    private static int sizeOf(Object container) {
        return container instanceof Map<?, ?> map ? map.size() : ((Collection<?>) container).size();
    }

    private static @Nullable Object wrap(Object shown, Class<?> declared) {
        Object view = shown instanceof Map<?, ?> map
                ? Collections.unmodifiableMap(map)
                : shown instanceof List<?> list
                        ? Collections.unmodifiableList(list)
                        : shown instanceof Set<?> set
                                ? Collections.unmodifiableSet(set)
                                : Collections.unmodifiableCollection((Collection<?>) shown);
        return declared.isInstance(view) ? view : null;
    }
}
