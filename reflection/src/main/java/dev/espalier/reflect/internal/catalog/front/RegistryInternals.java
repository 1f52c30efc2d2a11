package dev.espalier.reflect.internal.catalog.front;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.access.InternalMembers;
import dev.espalier.reflect.internal.catalog.CatalogEntry;
import dev.espalier.reflect.internal.catalog.CatalogManager;
import dev.espalier.reflect.internal.values.ForeignEntities;
import dev.espalier.reflect.schema.Schema;
import java.util.function.Function;

/** Gives internal code access to the non-public state of a {@code TypeInfo} and a {@code Registry}. */
public final class RegistryInternals {
    private static final Function<TypeInfo<?>, CatalogEntry> ENTRY =
            InternalMembers.getter(TypeInfo.class, CatalogEntry.class);
    private static final Function<Registry, CatalogManager> CATALOGS =
            InternalMembers.getter(Registry.class, CatalogManager.class);

    private RegistryInternals() {}

    public static CatalogEntry entryOf(TypeInfo<?> type) {
        return ENTRY.apply(type);
    }

    /**
     * Adapts a new registry to a game on another engine, which was not written for Espalier. Describing a type
     * then runs only harmless constructors, and the fields that a value leaves out always come from the
     * constructor. No {@code toString()} of the game's is called, very large collections are opaque, and a
     * write to a whole component changes it in place.
     */
    public static void adapt(Registry registry, ForeignEntities entities) {
        catalogsOf(registry).adapt(entities);
    }

    /** Marks a registry as belonging to an open file, so that no name loads one of the game's classes. */
    public static void serveFile(Registry registry) {
        catalogsOf(registry).serveFile();
    }

    /** Registers the subclasses that a file's types name, where a file may name them. */
    public static void learnSubtypes(Registry registry, Schema stored) {
        catalogsOf(registry).learn(stored);
    }

    /** False for the registry of an open file. */
    public static boolean servesGame(Registry registry) {
        return catalogsOf(registry).servesGame();
    }

    public static CatalogManager catalogsOf(Registry registry) {
        return CATALOGS.apply(registry);
    }
}
