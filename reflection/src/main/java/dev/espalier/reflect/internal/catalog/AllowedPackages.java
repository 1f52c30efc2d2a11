package dev.espalier.reflect.internal.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The packages from which a name in a file can load any class. Thread-safe. */
public final class AllowedPackages {
    private final Map<String, ClassLoader> loaders = new ConcurrentSkipListMap<>();

    public void add(String name, ClassLoader loader) {
        if (name.isEmpty()
                || name.endsWith(".")
                || !name.chars().allMatch(c -> c == '.' || Character.isJavaIdentifierPart(c))) {
            throw new IllegalArgumentException("\"" + name + "\" is not a package name such as com.example.game");
        }
        loaders.put(name, loader);
    }

    /** The class with this canonical name, if it lies in or below a listed package. */
    public @Nullable Class<?> byFullName(String name) {
        for (Map.Entry<String, ClassLoader> allowed : loaders.entrySet()) {
            Class<?> found = name.startsWith(allowed.getKey() + ".")
                    ? byCanonicalName(name, allowed.getKey().length(), allowed.getValue())
                    : null;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** The top-level class with this simple name, if exactly one listed package has one. */
    public @Nullable Class<?> byShortName(String name) {
        List<Class<?>> found = new ArrayList<>();
        loaders.forEach((prefix, loader) -> {
            Class<?> type = name.contains(".") ? null : load(prefix + "." + name, loader);
            if (type != null) {
                found.add(type);
            }
        });
        return found.size() == 1 ? found.get(0) : null;
    }

    /** Loads a class without initialising it. Any dot after {@code limit} may stand between an outer class and a nested one. */
    static @Nullable Class<?> byCanonicalName(String name, int limit, ClassLoader loader) {
        StringBuilder binary = new StringBuilder(name);
        Class<?> found = load(name, loader);
        for (int dot = name.lastIndexOf('.'); found == null && dot > limit; dot = name.lastIndexOf('.', dot - 1)) {
            binary.setCharAt(dot, '$');
            found = load(binary.toString(), loader);
        }
        return found;
    }

    private static @Nullable Class<?> load(String binaryName, ClassLoader loader) {
        try {
            return Class.forName(binaryName, false, loader);
        } catch (ClassNotFoundException | LinkageError e) {
            return null;
        }
    }
}
