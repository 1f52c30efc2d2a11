package dev.espalier.ecs.internal.inspect.reload;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.TombstoneStore.Trace;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.baseline.SceneBaseline;
import dev.espalier.ecs.internal.archive.baseline.WorldBaselines;
import dev.espalier.ecs.internal.archive.objects.StoredFormReader;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.diff.SavedOrigins;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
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
public final class LoadedSceneReport {
    private static final int BYTES_A_ROW = 1200;

    private final WorldAccess world;
    private final SavedOrigins identities;
    private final Map<String, SceneBaseline> byInstance = new LinkedHashMap<>();
    private final Map<Long, Value> rows = new LinkedHashMap<>();
    private final Map<Long, Set<String>> wanted = new LinkedHashMap<>();
    private final Set<Long> mentioned = new LinkedHashSet<>();

    /** The components of new entities, as a file would hold them. */
    private final Map<Long, Map<String, Value>> stored = new HashMap<>();

    private LoadedSceneReport(WorldAccess world) {
        this.world = world;
        identities = new SavedOrigins(world);
        WorldBaselines.of(world).forEach(each -> byInstance.put(each.instance(), each));
    }

    /** {@code world.scenes}: {@code [{source, instances}]}, oldest first. */
    public static Value list(WorldAccess world) {
        Map<URI, Integer> counts = new LinkedHashMap<>();
        WorldBaselines.of(world).forEach(each -> counts.merge(each.source(), 1, Integer::sum));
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
        LoadedSceneReport scenes = new LoadedSceneReport(world);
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
        return entity.equals(Edit.GLOBALS) ? WorldAccess.GLOBALS : HandleBits.parse(entity);
    }

    private void want(long entity, String key) {
        wanted.computeIfAbsent(entity, absent -> new HashSet<>()).add(key);
    }

    private Value edit(Trace trace) {
        Value.Struct.Builder edit = Value.struct();
        if (trace instanceof Trace.Written written) {
            want(written.entity(), SceneContents.keyOf(written.pool()));
            edit.put("op", "set")
                    .put("entity", WorldLookup.text(written.entity()))
                    .put("component", SceneContents.keyOf(written.pool()))
                    .put("path", written.path().toString());
        } else if (trace instanceof Trace.Moved moved) {
            edit.put("op", "reparent").put("entity", mention(moved.entity()));
        } else if (trace instanceof Trace.Destroyed dead) {
            edit.put("op", "destroy").put("entity", HandleBits.text(dead.entity()));
            EntityOrigin origin = dead.origin();
            if (origin != null) {
                SceneBaseline own = instanceOf(origin);
                rows.put(
                        dead.entity(),
                        head(dead.entity(), own != null ? own : owningInstanceOf(dead.parent()), origin, origin)
                                .build());
            }
        }
        return edit.build();
    }

    private void describeAll(Value.Struct params) {
        SceneBaseline unpacked = byInstance.get("");
        if (unpacked != null) {
            rows.put(
                    WorldAccess.GLOBALS,
                    Value.struct()
                            .put("entity", Edit.GLOBALS)
                            .put("scene", unpacked.source().toString())
                            .put("id", EntityContents.GLOBALS)
                            .put("ownId", EntityContents.GLOBALS)
                            .put("components", components(WorldAccess.GLOBALS, false))
                            .build());
        }
        for (long top : WorldLookup.topmost(world.tree(), alive(params.get("made")))) {
            SceneBaseline home = owningInstanceOf(world.tree().parent(top));
            long[] made = WorldLookup.subtrees(world.tree(), top);
            stored.putAll(
                    StoredFormReader.read(world, Arrays.stream(made).boxed().toList(), Map.of()));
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
                    .forEach(entity -> describe(entity, owningInstanceOf(entity), false));
        }
    }

    private long[] alive(Value handles) {
        return handles.asList().stream()
                .mapToLong(text -> HandleBits.parse(text.asText()))
                .filter(world.entities()::isAlive)
                .toArray();
    }

    /** The instance that an entity came from. One made by hand joins its parent's, or as a root the main scene. */
    private SceneBaseline owningInstanceOf(long entity) {
        for (long at = entity; world.entities().isAlive(at); at = world.tree().parent(at)) {
            EntityOrigin origin = world.entities().origin(at);
            SceneBaseline own = origin == null ? null : instanceOf(origin);
            if (own != null) {
                return own;
            }
        }
        return byInstance.getOrDefault("", byInstance.values().iterator().next());
    }

    private @Nullable SceneBaseline instanceOf(EntityOrigin origin) {
        SceneBaseline own = byInstance.get(origin.load().instance());
        return own != null
                        && (!own.isUnpacked()
                                || own.source().equals(origin.load().source()))
                ? own
                : null;
    }

    /** A part of a prefab instance has the {@code id} that follows from its root's, and as a plain entity its own. */
    private static Value.Struct.Builder head(long entity, SceneBaseline home, EntityOrigin identity, EntityOrigin own) {
        HeapBudget.charge(BYTES_A_ROW);
        return Value.struct()
                .put("entity", HandleBits.text(entity))
                .put("scene", home.source().toString())
                .put("id", LoadedEntityIndex.idIn(home.instance(), identity))
                .put("ownId", LoadedEntityIndex.idIn(home.instance(), own));
    }

    private void describe(long entity, SceneBaseline home, boolean whole) {
        EntityOrigin own = rows.containsKey(entity) ? null : world.entities().origin(entity);
        EntityOrigin origin = own == null ? null : identities.of(entity);
        if (own == null || origin == null) {
            return;
        }
        HierarchyAccess tree = world.tree();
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
                        .put("follows", mention(index == 0 ? HandleBits.NONE : tree.children(parent, index - 1, 1)[0]))
                        .put("components", components(entity, whole))
                        .build());
    }

    private Value components(long entity, boolean all) {
        Value.Struct.Builder components = Value.struct();
        Set<String> keys = wanted.getOrDefault(entity, Set.of());
        Map<String, Value> read = new LinkedHashMap<>(all ? stored.getOrDefault(entity, Map.of()) : Map.of());
        for (PoolAccess pool : all || !keys.isEmpty() ? world.poolsOf(entity) : List.<PoolAccess>of()) {
            if (all || keys.contains(SceneContents.keyOf(pool))) {
                read.computeIfAbsent(SceneContents.keyOf(pool), key -> pool.read(entity));
            }
        }
        read.forEach((key, value) -> components.put(key, ValueTrees.mapRefs(value, ref -> {
            mentioned.add(HandleBits.parse(ref.target()));
            return ref;
        })));
        return components.build();
    }

    private @Nullable String mention(long entity) {
        mentioned.add(entity);
        return entity == HandleBits.NONE ? null : HandleBits.text(entity);
    }
}
