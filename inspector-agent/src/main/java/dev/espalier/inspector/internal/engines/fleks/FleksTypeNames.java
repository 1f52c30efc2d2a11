package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.ComponentType;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the names that a game's source gives to its tags and component types, which Fleks knows only by number. */
final class FleksTypeNames {
    private FleksTypeNames() {}

    /** Such as {@code game.Role.PLAYER} or {@code game.Visible}. Null for a bare {@code entityTagOf()}. */
    static @Nullable String ofTag(Object tag) {
        if (tag instanceof Enum<?> constant) {
            return dotted(constant.getDeclaringClass()) + "." + constant.name();
        }
        // Instances of an ordinary class would get its name in the order in which they are met.
        Class<?> own = tag.getClass();
        boolean single = own.isAnonymousClass() || EngineReflection.fieldIfAny(own, "INSTANCE") != null;
        return single ? ofObject(tag, Stream.empty()) : null;
    }

    /** As {@link #ofTag}, for the tag in a static field. That of a Kotlin {@code object} goes by its class. */
    static String ofTagIn(Field field) {
        return dotted(field.getDeclaringClass()) + (field.getName().equals("INSTANCE") ? "" : "." + field.getName());
    }

    static boolean hasOneType(Class<?> component) {
        return typeFields(superclasses(component)).count() == 1;
    }

    /** Whether a type is the one that its component's class declares as its companion object, or as its only type. */
    static boolean isOwnType(Class<?> component, Object type) {
        List<Field> declared = typeFields(superclasses(component)).toList();
        return declared.stream()
                .anyMatch(field -> ReflectiveFields.get(field, component) == type
                        && (declared.size() == 1 || field.getName().equals("Companion")));
    }

    /** Such as {@code game.Sprite.Background}, or null if no constant is known to hold the type. */
    static @Nullable String ofType(Class<?> component, Object type) {
        return ofObject(type, superclasses(component));
    }

    /** The class in which an anonymous type was made has been initialised, so reading its fields runs no code. */
    private static @Nullable String ofObject(Object type, Stream<Class<?>> owners) {
        Class<?> own = type.getClass();
        Class<?> maker = own.isAnonymousClass() ? own.getEnclosingClass() : null;
        if (maker != null && maker.isEnum()) {
            for (Object constant : maker.getEnumConstants()) {
                for (Field field : maker.getDeclaredFields()) {
                    if (isTypeField(field) && !isStatic(field) && ReflectiveFields.get(field, constant) == type) {
                        return dotted(maker) + "." + ((Enum<?>) constant).name();
                    }
                }
            }
        }
        return typeFields(Stream.of(owners, Stream.ofNullable(maker)).flatMap(classes -> classes))
                .filter(field -> ReflectiveFields.get(field, own) == type)
                .map(field -> dotted(field.getDeclaringClass()) + "." + field.getName())
                .findFirst()
                .orElseGet(() -> own.isAnonymousClass() ? null : dotted(own).replaceFirst("\\.Companion$", ""));
    }

    private static Stream<Class<?>> superclasses(Class<?> type) {
        return Stream.iterate(type, Objects::nonNull, Class::getSuperclass);
    }

    private static Stream<Field> typeFields(Stream<? extends Class<?>> owners) {
        return owners.flatMap(owner -> Arrays.stream(owner.getDeclaredFields()))
                .filter(field -> isStatic(field) && isTypeField(field));
    }

    private static boolean isStatic(Field field) {
        return Modifier.isStatic(field.getModifiers());
    }

    private static boolean isTypeField(Field field) {
        return ComponentType.class.isAssignableFrom(field.getType()) && field.trySetAccessible();
    }

    private static String dotted(Class<?> type) {
        return type.getName().replace('$', '.');
    }
}
