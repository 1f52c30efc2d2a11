package dev.espalier.inspector.internal.engines.common;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.archive.baseline.SceneBaseline;
import dev.espalier.ecs.internal.archive.baseline.WorldBaselines;
import dev.espalier.ecs.internal.bridge.Port;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives the agent's view of a world the names, origins and baselines in the game's own {@link LevelLoadLog}. */
final class LevelLoadFollower {
    // Put together at run time, or relocation would turn it into the name of the agent's own copy.
    private static final String GAME_LOG =
            String.join(".", "dev", "espalier", "inspector", "internal", "engines", "common", "LevelLoadLog");

    private final ForeignWorld world;
    private final Method levelsOf;
    private final AtomicInteger loads;
    private final Map<String, BiFunction<byte[], Map<Object, Map<String, String>>, Map<String, List<String>>>> syncs =
            new HashMap<>();
    private int loadsSeen;

    private LevelLoadFollower(ForeignWorld world, Class<?> log) {
        this.world = world;
        levelsOf = EngineReflection.method(log, "levelsOf", Predicate.class);
        loads = (AtomicInteger)
                Objects.requireNonNull(EngineReflection.call(EngineReflection.method(log, "loads"), log));
    }

    /** Null if the game does not have the level loaders. */
    static @Nullable LevelLoadFollower of(ForeignWorld world) {
        try {
            return new LevelLoadFollower(
                    world,
                    Class.forName(GAME_LOG, true, world.adapter().entityClass().getClassLoader()));
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    /** Whether the game has loaded a level since the last {@link #catchUp}. It allocates nothing. */
    boolean isBehind() {
        return loads.get() != loadsSeen;
    }

    /** Call it after a frame, when the entity table is complete. */
    @SuppressWarnings("unchecked") // The log's messages have these types in every release.
    void catchUp() {
        loadsSeen = loads.get();
        Predicate<Object> isWorld = world.adapter()::owns;
        List<Map<String, Object>> levels = (List<Map<String, Object>>)
                Objects.requireNonNull(EngineReflection.call(levelsOf, levelsOf.getDeclaringClass(), isWorld));
        Set<String> known = Set.copyOf(syncs.keySet());
        syncs.clear();
        for (Map<String, Object> level : levels) {
            String instance = Port.field(level, "instance", String.class);
            syncs.put(instance, Port.field(level, "synced", BiFunction.class));
            if (!known.contains(instance)) {
                Supplier<Map<Object, Map<String, String>>> members = Port.field(level, "entities", Supplier.class);
                adopt(instance, level, members.get());
            }
        }
    }

    private void adopt(String instance, Map<String, Object> level, Map<Object, Map<String, String>> members) {
        ForeignEntityTable table = world.entityTable();
        Map<@Nullable String, EntityOrigin.Load> bySource = new HashMap<>();
        members.forEach((entity, entry) -> {
            int slot = world.adapter().slotOf(entity);
            String id = entry.get("id");
            if (table.isAlive(slot)) {
                table.rename(slot, entry.get("name"));
                EntityOrigin.Load load = bySource.computeIfAbsent(
                        entry.get("source"),
                        uri -> new EntityOrigin.Load(instance, uri == null ? null : URI.create(uri)));
                table.setOrigin(slot, id == null ? null : new EntityOrigin(load, id, ValueTrees.EMPTY));
            }
        });
        if (level.get("source") instanceof URI source && level.get("scene") instanceof byte[] scene) {
            WorldBaselines.remember(
                    world,
                    new SceneBaseline(
                            instance,
                            source,
                            new SceneBaseline.Text(scene),
                            HandleBits.NONE,
                            null,
                            Boolean.TRUE.equals(level.get("empty"))));
        }
    }

    /** Brings the game's log up to date, for its tile maps and for the next agent, and passes on its report. */
    void synced(SceneBaseline baseline, Consumer<String> changes, Consumer<String> warnings) {
        var sync = syncs.get(baseline.instance());
        if (sync == null) {
            return;
        }
        Map<Object, Map<String, String>> members = new LinkedHashMap<>();
        ForeignEntityTable table = world.entityTable();
        for (int slot = table.next(0); slot >= 0; slot = table.next(slot + 1)) {
            EntityOrigin origin = table.origin(slot);
            if (origin != null && origin.load().instance().equals(baseline.instance())) {
                members.put(world.adapter().entityAt(slot), LevelLoadLog.entryOf(world, table.handle(slot)));
            }
        }
        Map<String, List<String>> report = sync.apply(baseline.text().bytes(), members);
        report.getOrDefault("changes", List.of()).forEach(changes);
        report.getOrDefault("warnings", List.of()).forEach(warnings);
    }
}
