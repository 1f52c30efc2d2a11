package dev.espalier.ecs.internal.baseline;

import dev.espalier.ecs.internal.access.Origin;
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
 * A world's baselines, for its own thread. They cost a load no time, and the memory of the files' bytes, which another thread
 * compresses if they are many, and which instances of one file share. One goes when the last of its entities has.
 */
public final class Baselines {
    private static final Map<WorldAccess, Baselines> BY_WORLD = Collections.synchronizedMap(new WeakHashMap<>());

    private final Map<String, Baseline> byInstance = new LinkedHashMap<>();
    private final Map<URI, Baseline.Text> newest = new HashMap<>();
    private int sweepAt;

    private Baselines() {}

    /** Remembers a scene that has just been loaded as these entities. The rest is as in {@link Baseline}. */
    public static void loaded(
            WorldAccess world,
            byte[] scene,
            URI source,
            long[] handles,
            boolean unpacked,
            long parent,
            @Nullable Set<String> types) {
        Origin first = Arrays.stream(handles)
                .filter(world.entities()::isAlive)
                .mapToObj(world.entities()::origin)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (first != null || unpacked) {
            String instance = first == null ? "" : first.load().instance();
            remember(world, new Baseline(instance, source, new Baseline.Text(scene), parent, types, first == null));
        }
    }

    /** Puts a baseline in place of what its instance had. */
    public static void remember(WorldAccess world, Baseline baseline) {
        Baselines all = BY_WORLD.computeIfAbsent(world, absent -> new Baselines());
        Baseline.Text known = all.newest.get(baseline.source());
        Baseline.Text text = known != null && known.isSameAs(baseline.text()) ? known : baseline.text();
        if (all.newest.put(baseline.source(), text) != text) {
            text.shrinkLater();
        }
        all.byInstance.put(baseline.instance(), baseline.with(text, baseline.wasEmpty()));
        if (all.byInstance.size() > all.sweepAt || baseline.isUnpacked()) {
            all.sweep(world);
        }
    }

    /** The instances that are still in the world, oldest first. */
    public static List<Baseline> of(WorldAccess world) {
        Baselines all = BY_WORLD.get(world);
        if (all == null) {
            return List.of();
        }
        all.sweep(world);
        return List.copyOf(all.byInstance.values());
    }

    private void sweep(WorldAccess world) {
        Set<Origin.Load> loads = Set.copyOf(world.entities().loads());
        byInstance
                .values()
                .removeIf(each -> !each.wasEmpty() && !loads.contains(new Origin.Load(each.instance(), each.source())));
        newest.keySet()
                .retainAll(byInstance.values().stream().map(Baseline::source).collect(Collectors.toSet()));
        sweepAt = byInstance.size() * 2;
    }
}
