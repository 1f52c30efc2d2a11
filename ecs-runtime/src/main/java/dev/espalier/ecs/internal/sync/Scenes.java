package dev.espalier.ecs.internal.sync;

import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.TreeAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.baseline.Baseline;
import dev.espalier.ecs.internal.baseline.Baselines;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.diff.Identities;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells clients which scenes a world has, and where in them its entities are written. On the world's thread. */
public final class Scenes {
    private final WorldAccess world;
    private final Identities identities;
    private final Map<String, Baseline> byInstance = new LinkedHashMap<>();
    private final Map<Long, Value> rows = new LinkedHashMap<>();
    private final Set<Long> mentioned = new LinkedHashSet<>();

    private Scenes(WorldAccess world) {
        this.world = world;
        identities = new Identities(world);
        Baselines.of(world).forEach(each -> byInstance.put(each.instance(), each));
    }

    /** {@code world.scenes}: {@code [{source, instances}]}, oldest first. */
    public static Value list(WorldAccess world) {
        Map<URI, Integer> counts = new LinkedHashMap<>();
        Baselines.of(world).forEach(each -> counts.merge(each.source(), 1, Integer::sum));
        List<Value> all = new ArrayList<>();
        counts.forEach((source, count) -> all.add(Value.struct()
                .put("source", source.toString())
                .put("instances", count)
                .build()));
        return Value.items(all);
    }

    /**
     * {@code scene.entries}: takes the handles {@code named}, {@code read} (with components) and {@code made} (new
     * subtrees, with components). Gives a row for each that is alive, and for what those rows mention.
     */
    public static Value entries(WorldAccess world, Value.Struct params) {
        Scenes scenes = new Scenes(world);
        Baseline unpacked = scenes.byInstance.get("");
        Value.Struct.Builder reply = Value.struct()
                .put("globals", unpacked == null ? null : unpacked.source().toString());
        if (!scenes.byInstance.isEmpty()) {
            for (long top : Lookup.topmost(world.tree(), scenes.alive(params.get("made")))) {
                Baseline home = scenes.homeOf(world.tree().parent(top));
                for (long entity : Lookup.subtrees(world.tree(), top)) {
                    scenes.describe(entity, home, true);
                }
            }
            for (long entity : scenes.alive(params.get("read"))) {
                scenes.describe(entity, scenes.homeOf(entity), true);
            }
            for (long entity : scenes.alive(params.get("named"))) {
                scenes.describe(entity, scenes.homeOf(entity), false);
            }
            List.copyOf(scenes.mentioned).stream()
                    .filter(world.entities()::isAlive)
                    .forEach(entity -> scenes.describe(entity, scenes.homeOf(entity), false));
        }
        return reply.put("rows", Value.items(List.copyOf(scenes.rows.values()))).build();
    }

    private long[] alive(Value handles) {
        return handles.asList().stream()
                .mapToLong(text -> Handles.parse(text.asText()))
                .filter(world.entities()::isAlive)
                .toArray();
    }

    /** The instance that an entity came from. One made by hand joins its parent's, and a root the main scene. */
    private @Nullable Baseline homeOf(long entity) {
        for (long at = entity; at != Handles.NONE; at = world.tree().parent(at)) {
            Origin origin = world.entities().origin(at);
            Baseline own = origin == null ? null : byInstance.get(origin.load().instance());
            if (origin != null
                    && own != null
                    && (!own.isUnpacked() || own.source().equals(origin.load().source()))) {
                return own;
            }
        }
        return byInstance.getOrDefault("", byInstance.values().iterator().next());
    }

    private void describe(long entity, @Nullable Baseline home, boolean full) {
        Origin origin = identities.of(entity);
        if (origin == null || home == null || rows.containsKey(entity)) {
            return;
        }
        TreeAccess tree = world.tree();
        long parent = tree.parent(entity);
        URI source = origin.load().source();
        Value.Struct.Builder row = Value.struct()
                .put("entity", Handles.text(entity))
                .put("scene", home.source().toString())
                .put("id", Census.idIn(home.instance(), origin))
                .put("source", source == null ? null : source.toString())
                .put("name", tree.name(entity))
                .put("parent", parent == home.parent() ? null : mention(parent))
                .put(
                        "follows",
                        mention(
                                tree.indexOf(entity) == 0
                                        ? Handles.NONE
                                        : tree.children(parent, tree.indexOf(entity) - 1, 1)[0]));
        if (full) {
            Value.Struct.Builder components = Value.struct();
            for (PoolAccess pool : world.poolsOf(entity)) {
                components.put(Contents.keyOf(pool), Trees.mapRefs(pool.read(entity), ref -> {
                    mentioned.add(Handles.parse(ref.target()));
                    return ref;
                }));
            }
            row.put("components", components.build());
        }
        rows.put(entity, row.build());
    }

    private @Nullable String mention(long entity) {
        mentioned.add(entity);
        return entity == Handles.NONE ? null : Handles.text(entity);
    }
}
