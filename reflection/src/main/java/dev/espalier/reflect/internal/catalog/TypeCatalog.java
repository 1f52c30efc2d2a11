package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.mapping.OpaqueModel;
import dev.espalier.reflect.internal.mapping.SealedModel;
import dev.espalier.reflect.internal.values.ForeignEntities;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types known under one configuration. It only grows, and is read without a lock. */
public final class TypeCatalog {
    private final Map<JavaType, CatalogEntry> byType = new ConcurrentHashMap<>();
    private final Map<String, CatalogEntry> byName = new ConcurrentHashMap<>();
    private final Set<Class<?>> consulted = new HashSet<>();
    private final AtomicInteger assetVersion = new AtomicInteger();
    private final AtomicInteger subtypeVersion = new AtomicInteger();
    private final Map<Class<?>, Map<String, Class<?>>> subtypes = new ConcurrentHashMap<>();
    private volatile List<CatalogEntry> entries = List.of();
    private volatile boolean stale;
    volatile @Nullable ForeignEntities foreign;

    /** Every entry. A new list is returned after each addition. */
    public List<CatalogEntry> entries() {
        return entries;
    }

    /** The entry with this full name, or else with this former name. */
    public @Nullable CatalogEntry named(String name) {
        CatalogEntry exact = byName.get(name);
        return exact != null
                ? exact
                : entries.stream()
                        .filter(entry -> entry.hints().formerNames().contains(name))
                        .min(Comparator.comparing(CatalogEntry::name))
                        .orElse(null);
    }

    /** A number that changes whenever an asset is added. */
    public int assetVersion() {
        return assetVersion.get();
    }

    /** A number that changes whenever a type gains a known subtype. */
    public int subtypeVersion() {
        return subtypeVersion.get();
    }

    /** The known subtypes of this class, by name. */
    Map<String, Class<?>> subtypesOf(Class<?> declared) {
        return subtypes.getOrDefault(declared, Map.of());
    }

    void addSubtype(Class<?> declared, String name, Class<?> type) {
        if (declared != type
                && subtypes.computeIfAbsent(declared, none -> new ConcurrentSkipListMap<>())
                                .putIfAbsent(name, type)
                        == null) {
            subtypeVersion.incrementAndGet();
        }
    }

    /** Records a game class as a subtype of each of its supertypes that belongs to the game. */
    private void addToSupertypes(Class<?> above, CatalogEntry entry) {
        if (SubtypeFinder.isGameType(above)) {
            addSubtype(above, entry.name(), entry.type().raw());
            Stream.concat(Stream.ofNullable(above.getSuperclass()), Arrays.stream(above.getInterfaces()))
                    .forEach(next -> addToSupertypes(next, entry));
        }
    }

    void assetAdded() {
        assetVersion.incrementAndGet();
    }

    @Nullable
    CatalogEntry get(JavaType type) {
        return byType.get(type);
    }

    @Nullable
    CatalogEntry get(String name) {
        return byName.get(name);
    }

    void publish(Collection<CatalogEntry> added) {
        List<CatalogEntry> all = new ArrayList<>(entries);
        all.addAll(added);
        entries = List.copyOf(all);
        for (CatalogEntry entry : added) {
            byName.put(entry.name(), entry);
            byType.put(entry.type(), entry);
            if (!(entry.model() instanceof SealedModel || entry.model() instanceof OpaqueModel)) {
                addToSupertypes(entry.type().raw(), entry);
            }
        }
    }

    /** Notes that some model depends on how this class is configured. */
    void consult(Class<?> type) {
        consulted.add(type);
    }

    void reconfigured(Class<?> type) {
        if (consulted.contains(type)) {
            stale = true;
        }
    }

    boolean isStale() {
        return stale;
    }
}
