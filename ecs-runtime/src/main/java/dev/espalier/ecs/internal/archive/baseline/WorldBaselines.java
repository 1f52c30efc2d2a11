package dev.espalier.ecs.internal.archive.baseline;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import java.net.URI;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Holds a world's scene baselines, for use on the world's thread. They add no time to a load, but keep each file's
 * bytes in memory. Instances of one file share the bytes, and another thread compresses large files. A baseline is
 * dropped when the last of its entities is gone.
 */
public final class WorldBaselines {
    private static final Map<WorldAccess, WorldBaselines> BY_WORLD = Collections.synchronizedMap(new WeakHashMap<>());

    private final Map<String, SceneBaseline> byInstance = new LinkedHashMap<>();
    private final Map<URI, SceneBaseline.Text> newest = new HashMap<>();
    private int sweepAt;

    private WorldBaselines() {}

    /** Remembers a scene that has just been loaded as these entities. The rest is as in {@link SceneBaseline}. */
    public static void loaded(
            WorldAccess world,
            byte[] scene,
            URI source,
            long[] handles,
            boolean unpacked,
            long parent,
            @Nullable Set<String> types) {
        EntityOrigin first = Arrays.stream(handles)
                .filter(world.entities()::isAlive)
                .mapToObj(world.entities()::origin)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (first != null || unpacked) {
            String instance = first == null ? "" : first.load().instance();
            remember(
                    world,
                    new SceneBaseline(instance, source, new SceneBaseline.Text(scene), parent, types, first == null));
        }
    }

    /** Replaces the baseline of an instance. */
    public static void remember(WorldAccess world, SceneBaseline baseline) {
        WorldBaselines all = BY_WORLD.computeIfAbsent(world, absent -> new WorldBaselines());
        SceneBaseline.Text known = all.newest.get(baseline.source());
        SceneBaseline.Text text = known != null && known.isSameAs(baseline.text()) ? known : baseline.text();
        if (all.newest.put(baseline.source(), text) != text) {
            text.shrinkLater();
        }
        all.byInstance.put(baseline.instance(), baseline.with(text, baseline.wasEmpty()));
        if (all.byInstance.size() > all.sweepAt || baseline.isUnpacked()) {
            all.sweep(world);
        }
    }

    /** The instances that are still in the world, oldest first. */
    public static List<SceneBaseline> of(WorldAccess world) {
        WorldBaselines all = BY_WORLD.get(world);
        if (all == null) {
            return List.of();
        }
        all.sweep(world);
        return List.copyOf(all.byInstance.values());
    }

    private void sweep(WorldAccess world) {
        Set<EntityOrigin.Load> loads = Set.copyOf(world.entities().loads());
        byInstance
                .values()
                .removeIf(each ->
                        !each.wasEmpty() && !loads.contains(new EntityOrigin.Load(each.instance(), each.source())));
        newest.keySet()
                .retainAll(
                        byInstance.values().stream().map(SceneBaseline::source).collect(Collectors.toSet()));
        sweepAt = byInstance.size() * 2;
    }
}
