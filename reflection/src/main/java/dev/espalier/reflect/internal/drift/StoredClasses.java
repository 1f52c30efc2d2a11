package dev.espalier.reflect.internal.drift;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.catalog.MarkedClasses;
import dev.espalier.reflect.schema.TypeDef;
import org.jspecify.annotations.Nullable;

/** Finds the class behind a type that a file names. Thread-safe. */
public final class StoredClasses {
    private StoredClasses() {}

    /** The registry's class, or else one that its author has marked, which is then registered. */
    public static @Nullable TypeInfo<?> find(Registry registry, TypeDef stored) {
        TypeInfo<?> known = registry.find(stored.name());
        Class<?> marked = known == null ? MarkedClasses.find(registry, stored) : null;
        if (marked == null) {
            return known;
        }
        registry.type(marked);
        return registry.find(stored.name());
    }
}
