package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.internal.values.ForeignEntities;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the class of a component that a file names, where its author has marked it: with {@link Component}, or with an
 * interface that has that annotation. No other class is initialised or registered. Thread-safe.
 */
public final class AnnotatedComponentFinder {
    /** The description key for a class's binary name, used when the type's name does not identify the class. */
    static final String CLASS = "class";

    /** Bounds the search, since each dot in a name adds one candidate class. */
    private static final int MAX_NAME_LENGTH = 256;

    private static final String DESCRIPTOR = Component.class.descriptorString();

    private AnnotatedComponentFinder() {}

    /** The marked class that a stored type stands for, not yet initialised. Null in the registry of an open file. */
    public static @Nullable Class<?> find(CatalogManager catalogs, TypeDef stored) {
        String name = stored.toValue().get(CLASS) instanceof Value.Text binary ? binary.value() : stored.name();
        Class<?> type = catalogs.servesGame() ? load(catalogs, name) : null;
        return type != null
                        && !Modifier.isAbstract(type.getModifiers())
                        && (hasMarkedInterface(type) || isAnnotated(type) || isEnginesComponent(catalogs, type))
                ? type
                : null;
    }

    private static boolean isEnginesComponent(CatalogManager catalogs, Class<?> type) {
        ForeignEntities foreign = catalogs.current().foreign;
        return foreign != null && foreign.admits(type);
    }

    /** Whether the game has a class of this name, marked or not. */
    public static boolean exists(CatalogManager catalogs, String name) {
        return load(catalogs, name) != null;
    }

    /** Whether a file must name this type's class, so that a load finds it before the game has used it. */
    static boolean needsClassName(Class<?> type, String typeName) {
        return !typeName.equals(type.getCanonicalName()) && !type.isHidden() && hasMarkedInterface(type);
    }

    private static @Nullable Class<?> load(CatalogManager catalogs, String name) {
        if (name.length() > MAX_NAME_LENGTH
                || !name.chars().allMatch(c -> c == '.' || Character.isJavaIdentifierPart(c))) {
            return null;
        }
        return loaders(catalogs).stream()
                .flatMap(loader -> Stream.<Class<?>>ofNullable(AllowedPackages.byCanonicalName(name, 0, loader)))
                .findFirst()
                .orElse(null);
    }

    /** The game's classes may not be visible to the context loader, as in a program that is run from its source. */
    private static Set<ClassLoader> loaders(CatalogManager catalogs) {
        List<Class<?>> near = new ArrayList<>();
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .forEach(frame -> near.add(frame.getDeclaringClass()));
        catalogs.current().entries().forEach(entry -> near.add(entry.type().raw()));
        Set<ClassLoader> loaders = new LinkedHashSet<>();
        Stream.concat(
                        Stream.ofNullable(Thread.currentThread().getContextClassLoader()),
                        near.stream().map(Class::getClassLoader))
                .filter(Objects::nonNull)
                .forEach(loaders::add);
        return loaders;
    }

    private static boolean hasMarkedInterface(@Nullable Class<?> type) {
        return type != null
                && (hasMarkedInterface(type.getSuperclass())
                        || Arrays.stream(type.getInterfaces())
                                .anyMatch(each -> isAnnotated(each) || hasMarkedInterface(each)));
    }

    /** Reading a class's annotations initialises the enums that they mention, so its class file is searched first. */
    private static boolean isAnnotated(Class<?> type) {
        return type.getClassLoader() != null
                && ClassFileSearch.mentions(type, DESCRIPTOR, false)
                && type.isAnnotationPresent(Component.class);
    }
}
