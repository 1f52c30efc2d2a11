package dev.espalier.ecs.internal.sync;

import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.Tombstones.Trace;
import dev.espalier.ecs.internal.access.TreeAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.baseline.Baseline;
import dev.espalier.ecs.internal.baseline.Baselines;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.diff.Identities;
import dev.espalier.ecs.internal.diff.Item;
import dev.espalier.ecs.internal.objects.StoredReader;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells clients which scenes a world has, and where in them its entities are written. On the world's thread. */
public final class Scenes {
    private static final int BYTES_A_ROW = 1200;

    private final WorldAccess world;
    private final Identities identities;
    private final Map<String, Baseline> byInstance = new LinkedHashMap<>();
    private final Map<Long, Value> rows = new LinkedHashMap<>();
    private final Map<Long, Set<String>> wanted = new LinkedHashMap<>();
    private final Set<Long> mentioned = new LinkedHashSet<>();

    /** The components of new entities, as a file would hold them. */
    private final Map<Long, Map<String, Value>> stored = new HashMap<>();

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
     * {@code scene.entries}: takes the handles {@code named}, {@code made} (new subtrees, with all their components)
     * and {@code read} (by handle, the components to give), and the {@code tokens} of an undo. Gives a row for each of
     * those entities and for what the rows mention, and by token the edits that left it, without their values.
     */
    public static Value entries(WorldAccess world, Value.Struct params) {
        Scenes scenes = new Scenes(world);
        Value.Struct.Builder tokens = Value.struct();
        if (!scenes.byInstance.isEmpty()) {
            params.get("read")
                    .asStruct()
                    .fields()
                    .forEach((entity, keys) ->
                            keys.asList().forEach(key -> scenes.want(handleOf(entity), key.asText())));
            for (Value token : params.get("tokens").asList()) {
                tokens.put(
                        token.asText(),
                        Value.items(world.tombstones().traces(token.asText()).stream()
                                .map(scenes::edit)
                                .toList()));
            }
            scenes.describeAll(params);
        }
        return Value.struct()
                .put("rows", Value.items(List.copyOf(scenes.rows.values())))
                .put("tokens", tokens.build())
                .build();
    }

    private static long handleOf(String entity) {
        return entity.equals(Edit.GLOBALS) ? WorldAccess.GLOBALS : Handles.parse(entity);
    }

    private void want(long entity, String key) {
        wanted.computeIfAbsent(entity, absent -> new HashSet<>()).add(key);
    }

    private Value edit(Trace trace) {
        Value.Struct.Builder edit = Value.struct();
        if (trace instanceof Trace.Written written) {
            want(written.entity(), Contents.keyOf(written.pool()));
            edit.put("op", "set")
                    .put("entity", Lookup.text(written.entity()))
                    .put("component", Contents.keyOf(written.pool()))
                    .put("path", written.path().toString());
        } else if (trace instanceof Trace.Moved moved) {
            edit.put("op", "reparent").put("entity", mention(moved.entity()));
        } else if (trace instanceof Trace.Destroyed dead) {
            edit.put("op", "destroy").put("entity", Handles.text(dead.entity()));
            Origin origin = dead.origin();
            if (origin != null) {
                Baseline own = instanceOf(origin);
                rows.put(
                        dead.entity(),
                        head(dead.entity(), own != null ? own : homeOf(dead.parent()), origin, origin)
                                .build());
            }
        }
        return edit.build();
    }

    private void describeAll(Value.Struct params) {
        Baseline unpacked = byInstance.get("");
        if (unpacked != null) {
            rows.put(
                    WorldAccess.GLOBALS,
                    Value.struct()
                            .put("entity", Edit.GLOBALS)
                            .put("scene", unpacked.source().toString())
                            .put("id", Item.GLOBALS)
                            .put("ownId", Item.GLOBALS)
                            .put("components", components(WorldAccess.GLOBALS, false))
                            .build());
        }
        for (long top : Lookup.topmost(world.tree(), alive(params.get("made")))) {
            Baseline home = homeOf(world.tree().parent(top));
            long[] made = Lookup.subtrees(world.tree(), top);
            stored.putAll(StoredReader.read(world, Arrays.stream(made).boxed().toList(), Map.of()));
            for (long entity : made) {
                describe(entity, home, true);
            }
        }
        mentioned.addAll(wanted.keySet());
        Arrays.stream(alive(params.get("named"))).forEach(mentioned::add);
        // The second round is for the parents, siblings and targets of the first.
        for (int round = 0; round < 2; round++) {
            List.copyOf(mentioned).stream()
                    .filter(entity ->
                            entity != WorldAccess.GLOBALS && world.entities().isAlive(entity))
                    .forEach(entity -> describe(entity, homeOf(entity), false));
        }
    }

    private long[] alive(Value handles) {
        return handles.asList().stream()
                .mapToLong(text -> Handles.parse(text.asText()))
                .filter(world.entities()::isAlive)
                .toArray();
    }

    /** The instance that an entity came from. One made by hand joins its parent's, or as a root the main scene. */
    private Baseline homeOf(long entity) {
        for (long at = entity; world.entities().isAlive(at); at = world.tree().parent(at)) {
            Origin origin = world.entities().origin(at);
            Baseline own = origin == null ? null : instanceOf(origin);
            if (own != null) {
                return own;
            }
        }
        return byInstance.getOrDefault("", byInstance.values().iterator().next());
    }

    private @Nullable Baseline instanceOf(Origin origin) {
        Baseline own = byInstance.get(origin.load().instance());
        return own != null
                        && (!own.isUnpacked()
                                || own.source().equals(origin.load().source()))
                ? own
                : null;
    }

    /** A part of a prefab instance has the {@code id} that follows from its root's, and as a plain entity its own. */
    private static Value.Struct.Builder head(long entity, Baseline home, Origin identity, Origin own) {
        HeapBudget.charge(BYTES_A_ROW);
        return Value.struct()
                .put("entity", Handles.text(entity))
                .put("scene", home.source().toString())
                .put("id", Census.idIn(home.instance(), identity))
                .put("ownId", Census.idIn(home.instance(), own));
    }

    private void describe(long entity, Baseline home, boolean whole) {
        Origin own = rows.containsKey(entity) ? null : world.entities().origin(entity);
        Origin origin = own == null ? null : identities.of(entity);
        if (own == null || origin == null) {
            return;
        }
        TreeAccess tree = world.tree();
        long parent = tree.parent(entity);
        int index = tree.indexOf(entity);
        URI source = origin.load().source();
        rows.put(
                entity,
                head(entity, home, origin, own)
                        .put("source", source == null ? null : source.toString())
                        .put("name", tree.name(entity))
                        .put("parent", parent == home.parent() ? null : mention(parent))
                        .put("index", index)
                        .put("follows", mention(index == 0 ? Handles.NONE : tree.children(parent, index - 1, 1)[0]))
                        .put("components", components(entity, whole))
                        .build());
    }

    private Value components(long entity, boolean all) {
        Value.Struct.Builder components = Value.struct();
        Set<String> keys = wanted.getOrDefault(entity, Set.of());
        Map<String, Value> read = new LinkedHashMap<>(all ? stored.getOrDefault(entity, Map.of()) : Map.of());
        for (PoolAccess pool : all || !keys.isEmpty() ? world.poolsOf(entity) : List.<PoolAccess>of()) {
            if (all || keys.contains(Contents.keyOf(pool))) {
                read.computeIfAbsent(Contents.keyOf(pool), key -> pool.read(entity));
            }
        }
        read.forEach((key, value) -> components.put(key, Trees.mapRefs(value, ref -> {
            mentioned.add(Handles.parse(ref.target()));
            return ref;
        })));
        return components.build();
    }

    private @Nullable String mention(long entity) {
        mentioned.add(entity);
        return entity == Handles.NONE ? null : Handles.text(entity);
    }
}
