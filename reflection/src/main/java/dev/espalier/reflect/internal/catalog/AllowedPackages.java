package dev.espalier.reflect.internal.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The only place where a name from a file can load a class. Thread-safe. */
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
            int limit = allowed.getKey().length();
            StringBuilder binary = new StringBuilder(name);
            // Any of the last dots may stand between an outer class and a nested one.
            for (int dot = name.length();
                    dot > limit && name.startsWith(allowed.getKey() + ".");
                    dot = name.lastIndexOf('.', dot - 1)) {
                if (dot < name.length()) {
                    binary.setCharAt(dot, '$');
                }
                Class<?> found = load(binary.toString(), allowed.getValue());
                if (found != null) {
                    return found;
                }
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

    private static @Nullable Class<?> load(String binaryName, ClassLoader loader) {
        try {
            return Class.forName(binaryName, false, loader);
        } catch (ClassNotFoundException | LinkageError e) {
            return null;
        }
    }
}
