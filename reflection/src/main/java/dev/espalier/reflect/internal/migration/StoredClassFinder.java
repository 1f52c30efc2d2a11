package dev.espalier.reflect.internal.migration;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.catalog.AnnotatedComponentFinder;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.schema.TypeDef;
import org.jspecify.annotations.Nullable;

/** Finds the class behind a type that a file names. Thread-safe. */
public final class StoredClassFinder {
    private StoredClassFinder() {}

    /** The registry's class, or else one that its author has marked, which is then registered. */
    public static @Nullable TypeInfo<?> find(Registry registry, TypeDef stored) {
        TypeInfo<?> known = registry.find(stored.name());
        Class<?> marked =
                known == null ? AnnotatedComponentFinder.find(RegistryInternals.catalogsOf(registry), stored) : null;
        if (marked == null) {
            return known;
        }
        registry.type(marked);
        return registry.find(stored.name());
    }
}
