package dev.espalier.ecs.internal.core.storage;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * A world's schema: the registry's types and those that files declared. Only the world's thread changes it, and any
 * thread may ask for it, so that the slow first look at a class can happen elsewhere.
 */
public final class WorldSchema {
    /**
     * The types from files. Pinned ones have a pool of values, so they take precedence over a class of the same name.
     */
    public record Declared(Map<String, TypeDef> loose, Map<String, TypeDef> pinned) {}

    private record Merged(Schema classes, Declared declared, Schema all) {}

    private final Registry registry;
    private final Queue<Class<?>> unseen = new ConcurrentLinkedQueue<>();
    private volatile List<String> builtIn;
    private volatile Declared declared = new Declared(Map.of(), new ConcurrentHashMap<>());
    private volatile @Nullable Merged merged;

    /** The built-in classes are given by name, so that they are loaded only once someone needs the schema. */
    public WorldSchema(Registry registry, List<String> builtIn) {
        this.registry = registry;
        this.builtIn = builtIn;
    }

    public Registry registry() {
        return registry;
    }

    @SuppressWarnings("ReferenceEquality") // Both are replaced on any change.
    public Schema schema() {
        Schema classes = classes();
        Declared now = declared;
        Merged last = merged;
        if (last == null || last.classes() != classes || last.declared() != now) {
            List<TypeDef> all = new ArrayList<>(now.loose().values());
            all.addAll(classes.types());
            all.addAll(now.pinned().values());
            last = new Merged(classes, now, Schema.of(all));
            merged = last;
        }
        return last.all();
    }

    private Schema classes() {
        for (String name : builtIn) {
            try {
                registry.type(Class.forName(name));
            } catch (ClassNotFoundException e) {
                throw new LinkageError(name, e);
            }
        }
        builtIn = List.of();
        // A class leaves the queue only once it is registered, so no thread sees a schema that lacks it.
        for (Class<?> type = unseen.peek(); type != null; type = unseen.peek()) {
            try {
                registry.type(type);
            } finally {
                unseen.remove(type);
            }
        }
        return registry.schema();
    }

    void addClass(Class<?> type) {
        unseen.add(type);
    }

    @Nullable
    TypeInfo<?> classNamed(String name) {
        classes();
        return registry.find(name);
    }

    long classesWithShortName(String shortName) {
        return classes().types().stream()
                .filter(type -> type.shortName().equals(shortName))
                .count();
    }

    /** Adds descriptions. One that a pool of values already follows stays, since its values were checked by it. */
    public void declare(List<TypeDef> types) {
        Declared now = declared;
        Map<String, TypeDef> loose = new HashMap<>(now.loose());
        types.forEach(type -> loose.merge(
                type.name(),
                type,
                (old, added) -> added.subtypes().isEmpty()
                        ? old
                        : Schema.of(List.of(added, old)).types().iterator().next()));
        if (!loose.equals(now.loose())) {
            declared = new Declared(loose, now.pinned());
        }
    }

    void pin(TypeDef type) {
        Declared now = declared;
        // The change is made in place, since a file pins its types one by one. The new record tells readers to look
        // again.
        now.pinned().put(type.name(), type);
        declared = new Declared(now.loose(), now.pinned());
    }

    void unpin(List<String> names) {
        Declared now = declared;
        Map<String, TypeDef> loose = new HashMap<>(now.loose());
        Map<String, TypeDef> pinned = new ConcurrentHashMap<>(now.pinned());
        names.forEach(loose::remove);
        names.forEach(pinned::remove);
        declared = new Declared(loose, pinned);
    }

    /** The unpinned descriptions, for {@link #restoreLoose}. */
    public Map<String, TypeDef> loose() {
        return declared.loose();
    }

    public void restoreLoose(Map<String, TypeDef> loose) {
        Declared now = declared;
        if (!loose.equals(now.loose())) {
            declared = new Declared(loose, now.pinned());
        }
    }
}
