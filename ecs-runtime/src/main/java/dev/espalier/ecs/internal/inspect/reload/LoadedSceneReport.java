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
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.EntryPlace;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SceneEntries;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SceneEntry;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SceneEntryList;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SceneRow;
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
    private final Map<Long, SceneEntry> rows = new LinkedHashMap<>();
    private final Map<Long, Set<String>> wanted = new LinkedHashMap<>();
    private final Set<Long> mentioned = new LinkedHashSet<>();

    /** The components of new entities, as a file would hold them. */
    private final Map<Long, Map<String, Value>> stored = new HashMap<>();

    private LoadedSceneReport(WorldAccess world) {
        this.world = world;
        identities = new SavedOrigins(world);
        WorldBaselines.of(world).forEach(each -> byInstance.put(each.instance(), each));
    }

    /** Oldest first. */
    public static List<SceneRow> list(WorldAccess world) {
        Map<URI, Integer> counts = new LinkedHashMap<>();
        WorldBaselines.of(world).forEach(each -> counts.merge(each.source(), 1, Integer::sum));
        List<SceneRow> all = new ArrayList<>();
        counts.forEach((source, count) -> all.add(new SceneRow(source.toString(), count)));
        return all;
    }

    public static SceneEntryList entries(WorldAccess world, SceneEntries call) {
        LoadedSceneReport scenes = new LoadedSceneReport(world);
        Map<String, List<Value.Struct>> tokens = new LinkedHashMap<>();
        if (!scenes.byInstance.isEmpty()) {
            call.read().forEach((entity, keys) -> keys.forEach(key -> scenes.want(handleOf(entity), key)));
            for (String token : call.tokens()) {
                tokens.put(
                        token,
                        world.tombstones().traces(token).stream()
                                .map(scenes::edit)
                                .toList());
            }
            scenes.describeAll(call);
        }
        return new SceneEntryList(List.copyOf(scenes.rows.values()), tokens);
    }

    private static long handleOf(String entity) {
        return entity.equals(Edit.GLOBALS) ? WorldAccess.GLOBALS : HandleBits.parse(entity);
    }

    private void want(long entity, String key) {
        wanted.computeIfAbsent(entity, absent -> new HashSet<>()).add(key);
    }

    private Value.Struct edit(Trace trace) {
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
                addRow(dead.entity(), own != null ? own : owningInstanceOf(dead.parent()), origin, origin, null, null);
            }
        }
        return edit.build();
    }

    private void describeAll(SceneEntries call) {
        SceneBaseline unpacked = byInstance.get("");
        if (unpacked != null) {
            String id = EntityContents.GLOBALS;
            Value.Struct globals = components(WorldAccess.GLOBALS, false);
            rows.put(
                    WorldAccess.GLOBALS,
                    new SceneEntry(Edit.GLOBALS, unpacked.source().toString(), id, id, null, globals));
        }
        for (long top : WorldLookup.topmost(world.tree(), alive(call.made()))) {
            SceneBaseline home = owningInstanceOf(world.tree().parent(top));
            long[] made = WorldLookup.subtrees(world.tree(), top);
            stored.putAll(
                    StoredFormReader.read(world, Arrays.stream(made).boxed().toList(), Map.of()));
            for (long entity : made) {
                describe(entity, home, true);
            }
        }
        mentioned.addAll(wanted.keySet());
        Arrays.stream(alive(call.named())).forEach(mentioned::add);
        // The second round is for the parents, siblings and targets of the first.
        for (int round = 0; round < 2; round++) {
            List.copyOf(mentioned).stream()
                    .filter(entity ->
                            entity != WorldAccess.GLOBALS && world.entities().isAlive(entity))
                    .forEach(entity -> describe(entity, owningInstanceOf(entity), false));
        }
    }

    private long[] alive(List<String> handles) {
        return handles.stream()
                .mapToLong(HandleBits::parse)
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

    private void addRow(
            long entity,
            SceneBaseline home,
            EntityOrigin identity,
            EntityOrigin own,
            @Nullable EntryPlace place,
            Value.@Nullable Struct components) {
        HeapBudget.charge(BYTES_A_ROW);
        String id = LoadedEntityIndex.idIn(home.instance(), identity);
        String ownId = LoadedEntityIndex.idIn(home.instance(), own);
        rows.put(
                entity,
                new SceneEntry(HandleBits.text(entity), home.source().toString(), id, ownId, place, components));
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
        EntryPlace place = new EntryPlace(
                source == null ? null : source.toString(),
                tree.name(entity),
                parent == home.parent() ? null : mention(parent),
                index,
                mention(index == 0 ? HandleBits.NONE : tree.children(parent, index - 1, 1)[0]));
        addRow(entity, home, origin, own, place, components(entity, whole));
    }

    private Value.Struct components(long entity, boolean all) {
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
