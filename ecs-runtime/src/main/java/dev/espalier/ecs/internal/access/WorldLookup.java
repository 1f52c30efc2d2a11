package dev.espalier.ecs.internal.access;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Turns the names that people type into entities, types and pools, and back. */
public final class WorldLookup {
    private static final String GLOBALS = "globals";
    private static final int SHOWN_MATCHES = 5;

    private WorldLookup() {}

    /** The live entity that a handle or a name path (which starts with {@code /}) means. */
    public static long entity(WorldAccess world, String text) {
        long entity = text.startsWith("/") ? atPath(world.tree(), HandleBits.NONE, text) : HandleBits.parse(text);
        if (world.entities().isAlive(entity)) {
            return entity;
        }
        throw new EcsException(
                Reason.NO_SUCH_ENTITY,
                entity != HandleBits.NONE
                        ? "entity " + text + " is not alive"
                        : text.startsWith("/")
                                ? "no entity is at " + text
                                : "\"" + text + "\" is neither a handle such as 12v3 nor a path such as /Level/Hero");
    }

    /** As {@link #entity}, but {@code globals} gives {@link WorldAccess#GLOBALS}. */
    public static long entityOrGlobals(WorldAccess world, String text) {
        return text.equals(GLOBALS) ? WorldAccess.GLOBALS : entity(world, text);
    }

    /** The text that {@link #entityOrGlobals} reads. */
    public static String text(long entity) {
        return entity == WorldAccess.GLOBALS ? GLOBALS : HandleBits.text(entity);
    }

    /** The entity at a path below another (0 for the roots), or 0. A backslash takes the next character literally. */
    public static long atPath(HierarchyAccess tree, long from, String path) {
        long[] found = {path.startsWith("/") ? HandleBits.NONE : from};
        for (String name : split(path)) {
            found = Arrays.stream(found)
                    .flatMap(parent -> Arrays.stream(tree.named(parent, name)))
                    .toArray();
        }
        if (found.length > 1) {
            String some = Arrays.stream(found)
                    .limit(SHOWN_MATCHES)
                    .mapToObj(HandleBits::text)
                    .collect(Collectors.joining(", "));
            throw new EcsException(
                    Reason.AMBIGUOUS, found.length + " entities are at " + path + " (" + some + "); use a handle");
        }
        return found.length == 0 ? HandleBits.NONE : found[0];
    }

    private static List<String> split(String path) {
        List<String> names = new ArrayList<>();
        StringBuilder name = new StringBuilder();
        for (int i = path.startsWith("/") ? 1 : 0; i < path.length(); i++) {
            char c = path.charAt(i);
            if (c == '/') {
                names.add(name.toString());
                name.setLength(0);
            } else {
                name.append(c == '\\' && i + 1 < path.length() ? path.charAt(++i) : c);
            }
        }
        names.add(name.toString());
        return names;
    }

    /** A live entity's name path; an entity with no name appears in it as its handle. */
    public static String path(HierarchyAccess tree, long entity) {
        Deque<String> names = new ArrayDeque<>();
        for (long at = entity; at != HandleBits.NONE; at = tree.parent(at)) {
            String name = tree.name(at);
            names.push(
                    name == null
                            ? HandleBits.text(at)
                            : name.replace("\\", "\\\\").replace("/", "\\/"));
        }
        return "/" + String.join("/", names);
    }

    /** A live entity for a message: {@code Hero (12v3)}. */
    public static String describe(HierarchyAccess tree, long entity) {
        String name = entity == WorldAccess.GLOBALS ? null : tree.name(entity);
        return name == null ? text(entity) : name + " (" + text(entity) + ")";
    }

    /** A place in a live entity for a message: {@code Hero (12v3) Health.hp}. */
    public static String describe(HierarchyAccess tree, long entity, String component, FieldPath path) {
        return describe(tree, entity) + " " + ValueTrees.place(component, path);
    }

    /** The type that a full, former or short name means. */
    public static TypeDef type(Schema schema, String name) {
        List<TypeDef> found = schema.candidates(name);
        if (found.size() > 1) {
            throw new EcsException(
                    Reason.AMBIGUOUS, "\"" + name + "\" could be any of " + found + "; use the full name");
        }
        if (found.isEmpty()) {
            String hint = schema.types().stream()
                    .filter(type -> type.shortName().equalsIgnoreCase(name))
                    .map(type -> "; did you mean " + schema.nameOf(type) + "?")
                    .findFirst()
                    .orElse("");
            throw new EcsException(Reason.NO_SUCH_TYPE, "no type is named \"" + name + "\"" + hint);
        }
        return found.get(0);
    }

    /** The pool that a component name means on this entity; a global's is {@code Type} or {@code Type#name}. */
    public static PoolAccess pool(WorldAccess world, long entity, String component) {
        if (entity != WorldAccess.GLOBALS) {
            return world.pool(type(world.schema(), component));
        }
        int mark = component.indexOf('#');
        TypeDef type = type(world.schema(), mark < 0 ? component : component.substring(0, mark));
        return world.global(type, mark < 0 ? null : component.substring(mark + 1));
    }

    /** As {@link #pool}, for a component that the entity must have. */
    public static PoolAccess poolHolding(WorldAccess world, long entity, String component) {
        PoolAccess pool = pool(world, entity, component);
        if (!pool.has(entity)) {
            boolean unloaded = world.poolsOf(entity).stream()
                    .anyMatch(held ->
                            held.javaType() != null && ComponentCarrier.class.isAssignableFrom(held.javaType()));
            throw new EcsException(
                    Reason.NO_SUCH_COMPONENT,
                    describe(world.tree(), entity)
                            + (unloaded
                                    ? " is unloaded, so it has no " + component + " now; load it first"
                                    : " has no " + component));
        }
        return pool;
    }

    /** The name that {@link #pool} reads. */
    public static String nameOf(Schema schema, PoolAccess pool) {
        String type = schema.nameOf(pool.type());
        return pool.globalName() == null ? type : type + "#" + pool.globalName();
    }

    /** The size of every pool, by name. */
    public static Map<String, Integer> poolSizes(WorldAccess world) {
        Schema schema = world.schema();
        Map<String, Integer> sizes = new TreeMap<>();
        world.pools().forEach(pool -> sizes.put(nameOf(schema, pool), pool.size()));
        return sizes;
    }

    /** A live entity's components, by name. */
    public static Value.Struct components(WorldAccess world, long entity) {
        Schema schema = world.schema();
        Map<String, Value> sorted = new TreeMap<>();
        world.poolsOf(entity).forEach(pool -> sorted.put(nameOf(schema, pool), pool.read(entity)));
        Value.Struct.Builder components = Value.struct();
        sorted.forEach(components::put);
        return components.build();
    }

    /** The entities and all below them, each once: parents before children, siblings in order. 0 means every root. */
    public static long[] subtrees(HierarchyAccess tree, long... tops) {
        long[] found = new long[16];
        long[] stack = new long[tops.length];
        int count = 0;
        int depth = 0;
        for (int i = tops.length - 1; i >= 0; i--) {
            stack[depth++] = tops[i];
        }
        while (depth > 0) {
            long entity = stack[--depth];
            if (entity != HandleBits.NONE) {
                found = count < found.length ? found : Arrays.copyOf(found, count * 2);
                found[count++] = entity;
            }
            int size = tree.childCount(entity);
            if (size > 0) {
                long[] children = tree.children(entity, 0, size);
                stack = depth + size <= stack.length ? stack : Arrays.copyOf(stack, (depth + size) * 2);
                for (int i = size - 1; i >= 0; i--) {
                    stack[depth++] = children[i];
                }
            }
        }
        return Arrays.copyOf(found, count);
    }

    /** The entities without repeats and without those that lie below another of them, for {@link #subtrees}. */
    public static long[] topmost(HierarchyAccess tree, long... entities) {
        Map<Long, Boolean> covers = new HashMap<>();
        Arrays.stream(entities).forEach(entity -> covers.put(entity, true));
        covers.put(HandleBits.NONE, false);
        return Arrays.stream(entities)
                .distinct()
                .filter(entity -> {
                    List<Long> between = new ArrayList<>();
                    long at = tree.parent(entity);
                    for (; !covers.containsKey(at); at = tree.parent(at)) {
                        between.add(at);
                    }
                    boolean covered = covers.getOrDefault(at, false);
                    between.forEach(ancestor -> covers.put(ancestor, covered));
                    return !covered;
                })
                .toArray();
    }
}
