package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.model.OpaqueModel;
import dev.espalier.reflect.internal.model.SealedModel;
import dev.espalier.reflect.internal.tree.ForeignEntities;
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
public final class Catalog {
    private final Map<JavaType, Entry> byType = new ConcurrentHashMap<>();
    private final Map<String, Entry> byName = new ConcurrentHashMap<>();
    private final Set<Class<?>> consulted = new HashSet<>();
    private final AtomicInteger assetVersion = new AtomicInteger();
    private final AtomicInteger subtypeVersion = new AtomicInteger();
    private final Map<Class<?>, Map<String, Class<?>>> subtypes = new ConcurrentHashMap<>();
    private volatile List<Entry> entries = List.of();
    private volatile boolean stale;
    volatile @Nullable ForeignEntities foreign;

    /** Every entry. A new list is returned after each addition. */
    public List<Entry> entries() {
        return entries;
    }

    /** The entry with this full name, or else with this former name. */
    public @Nullable Entry named(String name) {
        Entry exact = byName.get(name);
        return exact != null
                ? exact
                : entries.stream()
                        .filter(entry -> entry.hints().formerNames().contains(name))
                        .min(Comparator.comparing(Entry::name))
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
    private void addToSupertypes(Class<?> above, Entry entry) {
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
    Entry get(JavaType type) {
        return byType.get(type);
    }

    @Nullable
    Entry get(String name) {
        return byName.get(name);
    }

    void publish(Collection<Entry> added) {
        List<Entry> all = new ArrayList<>(entries);
        all.addAll(added);
        entries = List.copyOf(all);
        for (Entry entry : added) {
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
