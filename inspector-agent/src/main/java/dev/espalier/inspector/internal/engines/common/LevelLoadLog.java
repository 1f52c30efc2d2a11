package dev.espalier.inspector.internal.engines.common;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.archive.baseline.SceneBaseline;
import dev.espalier.ecs.internal.archive.load.LoadedEntities;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.reflect.internal.values.HandleBits;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The levels that a game has loaded into one world of another engine, for an agent that attaches then or later. The
 * agent has classes of its own, and finds this one by name, so {@link #loads} and {@link #levelsOf} pass only JDK types
 * and may only gain keys. Use a log on its world's thread.
 */
public final class LevelLoadLog {
    private static final AtomicInteger LOADS = new AtomicInteger();
    private static final Map<Object, LevelLoadLog> BY_WORLD = new WeakHashMap<>();

    private final LoadedEntityTracker tracker;
    private final List<Level> levels = new ArrayList<>();
    private int count;

    /** Is given the text that a sync has applied, and reports what else has changed by it. */
    public interface SyncListener {
        void synced(byte[] scene, Consumer<String> changes, Consumer<String> warnings);
    }

    /** One load of one file. */
    private final class Level {
        final String instance;
        final @Nullable URI source;
        final SyncListener onSync;
        final Map<Supplier<@Nullable Object>, Map<String, String>> entities = new LinkedHashMap<>();
        SceneBaseline.@Nullable Text scene;

        Level(String instance, @Nullable URI source, SyncListener onSync) {
            this.instance = instance;
            this.source = source;
            this.onSync = onSync;
        }

        void set(byte @Nullable [] text, Map<Object, Map<String, String>> members) {
            scene = text == null ? null : new SceneBaseline.Text(text);
            entities.clear();
            members.forEach((entity, entry) -> entities.put(tracker.track(entity), entry));
        }

        Map<Object, Map<String, String>> survivors() {
            Map<Object, Map<String, String>> found = new LinkedHashMap<>();
            entities.forEach((tracked, entry) ->
                    Optional.ofNullable(tracked.get()).ifPresent(entity -> found.put(entity, entry)));
            return found;
        }

        boolean isOver(@Nullable URI loadedAnew) {
            return entities.isEmpty()
                    ? Objects.equals(source, loadedAnew)
                    : entities.keySet().stream().allMatch(tracked -> tracked.get() == null);
        }

        Map<String, Object> message() {
            Map<String, Object> message = new HashMap<>();
            message.put("instance", instance);
            message.put("empty", entities.isEmpty());
            message.put("entities", (Supplier<Map<Object, Map<String, String>>>) this::survivors);
            message.put("synced", (BiFunction<byte[], Map<Object, Map<String, String>>, Map<String, List<String>>>)
                    (text, members) -> {
                        set(text, members);
                        List<String> changes = new ArrayList<>();
                        List<String> warnings = new ArrayList<>();
                        onSync.synced(text, changes::add, warnings::add);
                        return Map.of("changes", changes, "warnings", warnings);
                    });
            if (source != null && scene != null) {
                message.put("source", source);
                message.put("scene", scene.bytes());
            }
            return message;
        }
    }

    private LevelLoadLog(LoadedEntityTracker tracker) {
        this.tracker = tracker;
    }

    /** The log of an engine's world. Its tracker is made once. */
    public static LevelLoadLog of(Object world, Supplier<LoadedEntityTracker> tracker) {
        synchronized (BY_WORLD) {
            return BY_WORLD.computeIfAbsent(world, first -> new LevelLoadLog(tracker.get()));
        }
    }

    /** Counts the loads into all worlds. Any thread. */
    public static AtomicInteger loads() {
        return LOADS;
    }

    /** The levels of the one world that passes a test, oldest first. */
    public static List<Map<String, Object>> levelsOf(Predicate<Object> isWorld) {
        synchronized (BY_WORLD) {
            return BY_WORLD.entrySet().stream()
                    .filter(entry -> isWorld.test(entry.getKey()))
                    .flatMap(entry -> entry.getValue().levels.stream())
                    .map(Level::message)
                    .toList();
        }
    }

    /**
     * Notes the entities that a load has just made through a view of the world.
     *
     * @param scene the text with its prefabs; null for a pack
     * @param onSync must not hold the world
     */
    public void add(
            ForeignWorld view,
            LoadedEntities loaded,
            @Nullable URI source,
            byte @Nullable [] scene,
            SyncListener onSync) {
        levels.removeIf(level -> level.isOver(source));
        Map<Object, Map<String, String>> members = new LinkedHashMap<>();
        for (long entity : loaded.handles()) {
            members.put(view.adapter().entityAt(HandleBits.index(entity)), entryOf(view, entity));
        }
        Level level =
                new Level((source == null ? "level" : FileLinks.stem(source)) + "-load" + ++count, source, onSync);
        level.set(scene, members);
        levels.add(level);
        LOADS.incrementAndGet();
    }

    /** An entity's {@code name}, and the {@code id} and {@code source} of its origin, as far as it has them. */
    static Map<String, String> entryOf(ForeignWorld view, long entity) {
        Map<String, String> entry = new HashMap<>(4);
        EntityOrigin origin = view.entities().origin(entity);
        Optional.ofNullable(view.entityTable().name(HandleBits.index(entity))).ifPresent(it -> entry.put("name", it));
        if (origin != null) {
            entry.put("id", origin.id());
            Optional.ofNullable(origin.load().source()).ifPresent(it -> entry.put("source", it.toString()));
        }
        return entry;
    }
}
