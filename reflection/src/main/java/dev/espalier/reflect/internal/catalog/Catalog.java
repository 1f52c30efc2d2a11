package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.tree.ForeignEntities;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The types known under one configuration. It only grows, and is read without a lock. */
public final class Catalog {
    private final Map<JavaType, Entry> byType = new ConcurrentHashMap<>();
    private final Map<String, Entry> byName = new ConcurrentHashMap<>();
    private final Set<Class<?>> consulted = new HashSet<>();
    private final AtomicInteger assetVersion = new AtomicInteger();
    private volatile List<Entry> entries = List.of();
    private volatile boolean stale;
    volatile @Nullable ForeignEntities foreign;

    /** Every entry. The list is another one after each addition. */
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
