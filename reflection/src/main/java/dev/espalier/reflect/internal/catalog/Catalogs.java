package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.model.AssetTable;
import dev.espalier.reflect.internal.tree.ForeignEntities;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A registry's configuration, and the catalog that follows from it. A change to a type in use makes a new catalog. */
public final class Catalogs {
    private final Map<Class<?>, Settings> settings = new HashMap<>();
    private final Set<JavaType> roots = new LinkedHashSet<>();
    private final Set<JavaType> configured = new LinkedHashSet<>();
    private volatile Catalog catalog = new Catalog();
    private volatile boolean pending;
    volatile boolean servesGame = true;
    private @Nullable ForeignEntities foreign;

    synchronized void adapt(ForeignEntities entities) {
        if (!roots.isEmpty()) {
            throw new IllegalStateException("a registry is adapted before its first use");
        }
        foreign = entities;
        catalog.foreign = entities;
    }

    /** The catalog with every type that was asked for or configured. */
    public Catalog current() {
        return pending ? catchUp() : catalog;
    }

    private synchronized Catalog catchUp() {
        Catalog next = catalog.isStale() ? new Catalog() : catalog;
        for (JavaType type : Stream.concat(roots.stream(), configured.stream()).toList()) {
            try {
                new Reflector(next, settings, foreign).register(type);
            } catch (IllegalArgumentException e) {
                // One faulty type must not break look-ups of the others; asking for it reports the fault.
                roots.remove(type);
            }
        }
        next.foreign = foreign;
        catalog = next;
        pending = false;
        return next;
    }

    /** The entry of a type, which is registered if need be, with all that it reaches or not at all. */
    public synchronized Entry entry(JavaType type) {
        Entry entry = new Reflector(current(), settings, foreign).register(type);
        roots.add(type);
        return entry;
    }

    public synchronized void configure(Class<?> type, Consumer<Settings> change) {
        change.accept(settings.computeIfAbsent(type, key -> new Settings()));
        configured.add(JavaType.of(type));
        catalog.reconfigured(type);
        pending = true;
    }

    public synchronized void addAsset(Class<?> type, String name, Object asset) {
        AssetTable known = assets(type);
        AssetTable table = known == null ? new AssetTable() : known;
        table.put(name, asset);
        if (known == null) {
            configure(type, each -> each.assets = table);
        }
        catalog.assetAdded();
    }

    public synchronized @Nullable AssetTable assets(Class<?> type) {
        Settings known = settings.get(type);
        return known == null ? null : known.assets;
    }
}
