package dev.espalier.inspector.levels;

import com.badlogic.gdx.maps.tiled.TiledMap;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.load.ArchiveLoader;
import dev.espalier.ecs.internal.archive.load.ForeignWorldFilter;
import dev.espalier.ecs.internal.archive.load.LoadPlan;
import dev.espalier.ecs.internal.archive.load.LoadedEntities;
import dev.espalier.ecs.internal.archive.load.TypeDriftPolicy;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.model.SavedIds;
import dev.espalier.inspector.internal.discovery.LaunchMarker;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import dev.espalier.inspector.internal.engines.common.LevelLoadLog;
import dev.espalier.inspector.internal.engines.common.LoadedEntityTracker;
import dev.espalier.inspector.internal.engines.common.StoredTypeDeclarer;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.access.InternalMembers;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * The entities that a load added to another engine's world. It does not follow later changes to that world.
 *
 * @param <E> the type by which the engine identifies an entity
 */
public final class LoadedLevel<E> {
    /** The direction of a scene's y axis, as its project's {@code yAxis} gives it. */
    public enum YAxis {
        DOWN,
        UP
    }

    private final LevelFile file;
    private final Map<String, E> byId = new LinkedHashMap<>();
    private final Map<String, List<E>> byName = new HashMap<>();
    private final List<String> warnings;

    private LoadedLevel(LoadedEntities loaded, IntFunction<E> entities, List<String> warnings, LevelFile file) {
        this.file = file;
        this.warnings = new ArrayList<>(warnings);
        String[] ids = SavedIds.of(loaded.rows());
        for (int row = 0; row < ids.length; row++) {
            E entity = entities.apply(HandleBits.index(loaded.handles()[row]));
            byId.put(ids[row], entity);
            String name = loaded.rows().names()[row];
            if (name != null) {
                byName.computeIfAbsent(name, first -> new ArrayList<>()).add(entity);
            }
        }
    }

    static Consumer<Registry> allowing(String... packages) {
        return registry -> List.of(packages).forEach(registry::allowPackage);
    }

    static <E> LoadedLevel<E> load(
            Object engine,
            ForeignWorld world,
            Supplier<LoadedEntityTracker> tracker,
            ArchiveSource source,
            Consumer<Registry> setup,
            IntFunction<E> entities) {
        setup.accept(world.registry());
        LevelFile file = new LevelFile(InternalMembers.getter(ArchiveSource.class, LinkedArchiveSource.class)
                .apply(source));
        URI uri = file.source().uri();
        ProblemCollector problems = new ProblemCollector(source.toString());
        ParsedArchive parsed = file.source().parse(LoadLimits.current(), world, problems);
        problems.refuseErrors();
        problems.refuseGaps();
        if (world.adapter() instanceof StoredTypeDeclarer declarer) {
            declarer.declareTypes(ArchiveTypes.withUntyped(parsed.archive()), world.registry());
        }

        List<String> missing =
                ForeignWorldFilter.unsupportedTables(world, parsed.archive(), TypeDriftPolicy.BY_NAME).stream()
                        .map(table -> table.type().name())
                        .filter(name -> !ForeignWorldFilter.isOptional(name)
                                // A scene that was written by hand need not declare the standard components.
                                && ArchiveFiles.STANDARD_COMPONENTS.stream()
                                        .noneMatch(it -> it.getSimpleName().equals(name)))
                        .toList();
        if (!missing.isEmpty()) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_TYPE,
                    source + ": no " + world.engine() + " component class was found for " + String.join(", ", missing)
                            + "; list the packages that hold them");
        }
        LoadPlan plan =
                new LoadPlan(LoadPlan.Mode.GRAFT, LoadPlan.Strictness.STRICT, HandleBits.NONE, uri, null, false);
        LevelLoadLog log = LevelLoadLog.of(engine, tracker);
        LoadedEntities loaded = LevelArt.whileLoading(engine, () -> ArchiveLoader.load(world, parsed, plan, problems));
        log.add(
                world,
                loaded,
                uri,
                parsed.scene() == null ? null : parsed.scene().get(),
                file::synced);
        LaunchMarker.announce();
        return new LoadedLevel<>(
                loaded,
                entities,
                problems.list().stream().map(ArchiveProblem::toString).toList(),
                file);
    }

    /** Every added entity by its id in the archive, in the archive's order. */
    public Map<String, E> byId() {
        return Collections.unmodifiableMap(byId);
    }

    /**
     * The entity with this id in the archive.
     *
     * @throws EcsException if there is none
     */
    public E get(String id) {
        E entity = byId.get(id);
        if (entity == null) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_ENTITY, "the archive has no entity with the id " + Value.of(id));
        }
        return entity;
    }

    /**
     * The one entity with this name.
     *
     * @throws EcsException if there is none, or several
     */
    public E named(String name) {
        List<E> found = allNamed(name);
        if (found.size() != 1) {
            throw new EcsException(
                    found.isEmpty() ? EcsException.Reason.NO_SUCH_ENTITY : EcsException.Reason.AMBIGUOUS,
                    "the archive has " + (found.isEmpty() ? "no entity" : found.size() + " entities") + " named "
                            + Value.of(name));
        }
        return found.get(0);
    }

    /** The entities with this name, in the archive's order. */
    public List<E> allNamed(String name) {
        return Collections.unmodifiableList(byName.getOrDefault(name, List.of()));
    }

    /** What was left out, such as parents, Espalier's own components, or a reference that leads nowhere. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** As {@link #tiledMap(YAxis)}, for a scene whose y axis points down. */
    public TiledMap tiledMap() {
        return tiledMap(YAxis.DOWN);
    }

    /**
     * Builds the level's tile layers as a new map, in pixels and with y up, as {@code TmxMapLoader} would give it. Call
     * it on the rendering thread. The map owns its textures, so dispose of it. A sync of the level changes it in place.
     * What a map cannot hold is added to the {@link #warnings}.
     *
     * @param axis with {@code UP} the map has the scene's origin, and otherwise the bottom left corner of its tiles
     * @throws java.io.UncheckedIOException if an image cannot be read
     */
    public TiledMap tiledMap(YAxis axis) {
        LevelTileMap tiles = new LevelTileMap(axis == YAxis.UP);
        TiledMap map = tiles.create(file.source(), warnings::add);
        file.follow(tiles);
        return map;
    }
}
