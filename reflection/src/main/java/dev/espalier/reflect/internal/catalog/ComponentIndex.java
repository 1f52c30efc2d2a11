package dev.espalier.reflect.internal.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Reads the index of component classes that a build writes, which has one binary name on each line. */
public final class ComponentIndex {
    public static final String RESOURCE = "META-INF/espalier/components";

    private ComponentIndex() {}

    public static List<String> names(InputStream index) throws IOException {
        return new String(index.readAllBytes(), StandardCharsets.UTF_8)
                .replace("\uFEFF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
    }

    /** The classes of every index that a loader sees, by name. None is initialised. */
    public static Set<Class<?>> classes(ClassLoader loader) {
        Set<Class<?>> classes = new LinkedHashSet<>();
        for (String name : names(loader)) {
            try {
                classes.add(Class.forName(name, false, loader));
            } catch (ClassNotFoundException deleted) {
                // A build that only deletes a class compiles nothing, and so leaves its line behind.
            }
        }
        return Collections.unmodifiableSet(classes);
    }

    private static Set<String> names(ClassLoader loader) {
        Set<String> names = new TreeSet<>();
        try {
            List<URL> indexes = Collections.list(loader.getResources(RESOURCE));
            if (indexes.isEmpty()) {
                throw new IllegalStateException(
                        "the class path has no " + RESOURCE + "; mark types with @Component, and"
                                + " compile them with -processor dev.espalier.reflect.index.ComponentIndexer");
            }
            for (URL index : indexes) {
                URLConnection connection = index.openConnection();
                // A cached jar would stay open, and hide a newer build of it.
                connection.setUseCaches(false);
                try (InputStream in = connection.getInputStream()) {
                    names.addAll(names(in));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + RESOURCE + ": " + e.getMessage(), e);
        }
        return names;
    }
}
