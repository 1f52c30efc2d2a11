package dev.espalier.reflect.internal.mapping;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The named objects of one class. Thread-safe. */
public final class AssetTable {
    private final Map<String, Object> byName = new TreeMap<>();
    private final IdentityHashMap<Object, String> names = new IdentityHashMap<>();

    /** An object that loses its name to another is still saved under it, so a reloaded texture breaks no scene. */
    public synchronized void put(String name, Object asset) {
        byName.put(name, asset);
        names.put(asset, name);
    }

    public synchronized @Nullable Object find(String name) {
        return byName.get(name);
    }

    synchronized @Nullable String nameOf(Object asset) {
        return names.get(asset);
    }

    /** The names, sorted. */
    public synchronized List<String> names() {
        return List.copyOf(byName.keySet());
    }
}
