package dev.espalier.ecs.internal.inspect.tweak;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.objects.ObjectJobs;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.Tweak;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.TweakSetStatus;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Applies a world's sets of tweaks at each sync point, in the order of their names. On the world's thread. */
public final class TweakApplier {
    private static final String PROPERTY = "espalier.tweaks";

    private final WorldAccess world;
    private final ObjectJobs objects;
    private final Map<String, List<ActiveTweak>> sets = new TreeMap<>();
    private List<TweakedQuery> queries = List.of();
    private List<ActiveTweak> rooted = List.of();

    public TweakApplier(WorldAccess world, ObjectJobs objects) {
        this.world = world;
        this.objects = objects;
    }

    /** The set that the game's command line names, if any. A file that cannot be read is reported in the game's log. */
    public static @Nullable TweakSet fromCommandLine() {
        String file = System.getProperty(PROPERTY, "");
        try {
            return file.isEmpty() ? null : TweakSet.read(Path.of(file));
        } catch (IOException | InvalidPathException e) {
            System.err.println("Espalier: -D" + PROPERTY + " was not applied: " + e.getMessage());
            return null;
        }
    }

    /** Replaces a set. A tweak that it had already is not applied again to what it has written. */
    public TweakSetStatus put(String name, List<Tweak> tweaks, long deadline) {
        Map<Tweak, ActiveTweak> known = new HashMap<>();
        sets.getOrDefault(name, List.of()).forEach(active -> known.put(active.tweak, active));
        sets.put(
                name,
                tweaks.stream()
                        .map(tweak -> known.computeIfAbsent(tweak, first -> new ActiveTweak(world, objects, tweak)))
                        .toList());
        sets.values().removeIf(List::isEmpty);
        List<ActiveTweak> all = sets.values().stream().flatMap(List::stream).toList();
        Map<String, TweakedQuery> byText = new LinkedHashMap<>();
        for (ActiveTweak active : all) {
            String text = active.tweak.query();
            if (text != null) {
                byText.computeIfAbsent(text, first -> new TweakedQuery(world, text))
                        .tweaks
                        .add(active);
            }
        }
        queries = List.copyOf(byText.values());
        rooted = all.stream().filter(active -> active.tweak.root() != null).toList();
        apply(deadline);
        return statusOf(name);
    }

    public boolean isEmpty() {
        return sets.isEmpty();
    }

    /** A pass over many entities goes on in the next frame once the deadline has passed. */
    public void apply(long deadline) {
        rooted.forEach(ActiveTweak::applyToRoot);
        for (int i = 0; i < queries.size(); i++) {
            long now = System.nanoTime();
            queries.get(i).scan(now + (deadline - now) / (queries.size() - i));
        }
    }

    public List<TweakSetStatus> status() {
        return sets.keySet().stream().map(this::statusOf).toList();
    }

    private TweakSetStatus statusOf(String name) {
        return new TweakSetStatus(
                name,
                sets.getOrDefault(name, List.of()).stream()
                        .map(ActiveTweak::status)
                        .toList());
    }

    public void close() {
        sets.clear();
        queries = List.of();
        rooted = List.of();
    }
}
