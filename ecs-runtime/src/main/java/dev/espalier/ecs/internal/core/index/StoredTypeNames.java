package dev.espalier.ecs.internal.core.index;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.TypeDef;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names under which features store types. They are short, so that files read well and classes can move package. */
public final class StoredTypeNames {
    private final Registry registry;
    private final String role;
    private final Runnable renamed;
    private final IdentityHashMap<Class<?>, String> names = new IdentityHashMap<>();
    private final Map<String, Class<?>> classes = new HashMap<>();
    private final Map<String, String> successors = new HashMap<>();

    /** {@code renamed} runs when a newly known class gives a stored name a new meaning. */
    public StoredTypeNames(Registry registry, String role, Runnable renamed) {
        this.registry = registry;
        this.role = role;
        this.renamed = renamed;
    }

    public String of(Class<?> type) {
        String known = names.get(type);
        return known != null ? known : learn(type);
    }

    private String learn(Class<?> type) {
        TypeDef def = registry.type(type).def();
        String name = def.shortName();
        Class<?> rival = classes.putIfAbsent(name, type);
        if (rival != null) {
            throw new EcsException(
                    EcsException.Reason.AMBIGUOUS,
                    rival.getName() + " and " + type.getName() + " would both be stored as the " + role + " " + name
                            + "; give one a @StoredName");
        }
        names.put(type, name);
        def.formerNames().forEach(former -> successors.put(TypeNames.shorten(former), name));
        if (!def.formerNames().isEmpty()) {
            renamed.run();
        }
        return name;
    }

    public boolean anyRenamed() {
        return !successors.isEmpty();
    }

    /** The current name for a stored name. */
    public String current(String stored) {
        return classes.containsKey(stored) ? stored : successors.getOrDefault(stored, stored);
    }

    /** The class behind a stored name, if this JVM has one. */
    public @Nullable Class<?> classOf(String stored) {
        Class<?> known = classes.get(current(stored));
        TypeInfo<?> found = known == null ? registry.find(stored) : null;
        return found == null ? known : found.javaType();
    }
}
