package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.values.ForeignEntities;
import dev.espalier.reflect.schema.Schema;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives internal code access to the non-public state of a {@code TypeInfo} and a {@code Registry}. */
public final class RegistryInternals {
    private static volatile @Nullable Function<Object, CatalogEntry> entryAccessor;
    private static volatile @Nullable Function<Object, CatalogManager> catalogAccessor;

    private RegistryInternals() {}

    /** Called once, when {@code TypeInfo} is initialised. */
    public static void setEntryAccessor(Function<Object, CatalogEntry> entryOf) {
        entryAccessor = entryOf;
    }

    /** Called once, when {@code Registry} is initialised. */
    public static void setCatalogAccessor(Function<Object, CatalogManager> catalogsOf) {
        catalogAccessor = catalogsOf;
    }

    public static CatalogEntry entryOf(Object typeInfo) {
        return Objects.requireNonNull(entryAccessor).apply(typeInfo);
    }

    /**
     * Adapts a new registry to a game on another engine, which was not written for Espalier. Describing a type
     * then runs only harmless constructors, and the fields that a value leaves out always come from the
     * constructor. No {@code toString()} of the game's is called, very large collections are opaque, and a
     * write to a whole component changes it in place.
     */
    public static void adapt(Object registry, ForeignEntities entities) {
        catalogsOf(registry).adapt(entities);
    }

    /** Marks a registry as belonging to an open file, so that no name loads one of the game's classes. */
    public static void serveFile(Object registry) {
        catalogsOf(registry).servesGame = false;
    }

    /** Registers the subclasses that a file's types name, where a file may name them. */
    public static void learnSubtypes(Object registry, Schema stored) {
        catalogsOf(registry).learn(stored);
    }

    /** False for the registry of an open file. */
    public static boolean servesGame(Object registry) {
        return catalogsOf(registry).servesGame;
    }

    static CatalogManager catalogsOf(Object registry) {
        return Objects.requireNonNull(catalogAccessor).apply(registry);
    }
}
