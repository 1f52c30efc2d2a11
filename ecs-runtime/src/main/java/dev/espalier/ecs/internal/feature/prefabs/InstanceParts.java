package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds which entities below an instance's root are its prefab's, in a world or in an archive. A part has to be the
 * child of a part, and the first with its id; so a copy of one, or one that was moved away, is an entity of its own.
 */
public final class InstanceParts {
    /** The entities that an instance is among. An entity is identified by any unique number. */
    public interface Source {
        long[] children(long entity);

        /** The inner id that the entity has, unless it is the root of another instance. */
        @Nullable
        String partId(long entity);

        @Nullable
        String name(long entity);

        /** Its components by full name, without those that never count as overrides. */
        Map<String, Value> components(long entity);

        /** How references name it. */
        String target(long entity);
    }

    /**
     * The current state of an instance.
     *
     * @param nodes by id, parents first
     * @param children by id, the keys of all that part's children, added ones too
     */
    public record State(Map<String, PrefabNode> nodes, Map<String, List<String>> children) {}

    private final Source source;
    private final Map<String, Long> entities = new LinkedHashMap<>();
    private final Map<Long, String> ids = new HashMap<>();
    private final Map<String, String> parents = new HashMap<>();

    /** @param known whether the prefab has an inner id */
    public InstanceParts(Source source, long root, String rootId, Predicate<String> known) {
        this.source = source;
        claim(root, rootId);
        Deque<Long> waiting = new ArrayDeque<>(List.of(root));
        while (!waiting.isEmpty()) {
            long parent = waiting.poll();
            for (long child : source.children(parent)) {
                String id = source.partId(child);
                if (id != null && known.test(id) && !entities.containsKey(id)) {
                    claim(child, id);
                    parents.put(id, idOf(parent));
                    waiting.add(child);
                }
            }
        }
    }

    public static InstanceParts of(Source source, long root, PrefabTemplate template) {
        Set<String> known = template.ids();
        return new InstanceParts(source, root, template.root(), known::contains);
    }

    private void claim(long entity, String id) {
        entities.put(id, entity);
        ids.put(entity, id);
    }

    /** By inner id, parents first. */
    public Map<String, Long> entities() {
        return Collections.unmodifiableMap(entities);
    }

    public boolean contains(long entity) {
        return ids.containsKey(entity);
    }

    public String idOf(long entity) {
        return Objects.requireNonNull(ids.get(entity));
    }

    /** Gives the key for a reference's target. */
    public Function<String, Value> keys(Predicate<String> exists) {
        Map<String, String> inner = new HashMap<>();
        entities.forEach((id, entity) -> inner.put(source.target(entity), PrefabNode.inner(id)));
        return target -> exists.test(target)
                ? new Value.Ref(inner.getOrDefault(target, PrefabNode.outer(target)))
                : Value.ofNull();
    }

    /** Reads the parts, with {@link #keys} for their references. */
    public State read(ComponentNormalizer normalizer, Function<String, Value> keys) {
        return read(normalizer, keys, source::components);
    }

    /** The same, with these components for each entity. */
    public State read(
            ComponentNormalizer normalizer, Function<String, Value> keys, LongFunction<Map<String, Value>> components) {
        Map<String, PrefabNode> nodes = new LinkedHashMap<>();
        Map<String, List<String>> children = new HashMap<>();
        entities.forEach((id, entity) -> {
            PrefabNode node = new PrefabNode(id, parents.get(id), source.name(entity), components.apply(entity));
            nodes.put(id, normalizer.node(node, keys, UnaryOperator.identity()));
            List<String> below = new ArrayList<>();
            for (long child : source.children(entity)) {
                below.add(contains(child) ? PrefabNode.inner(idOf(child)) : PrefabNode.outer(source.target(child)));
            }
            children.put(id, below);
        });
        return new State(nodes, children);
    }
}
