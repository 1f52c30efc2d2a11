package dev.espalier.inspector.levels;

import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.load.ArchiveLoader;
import dev.espalier.ecs.internal.archive.load.ForeignWorldFilter;
import dev.espalier.ecs.internal.archive.load.LoadPlan;
import dev.espalier.ecs.internal.archive.load.LoadedEntities;
import dev.espalier.ecs.internal.archive.load.TypeDriftPolicy;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.model.SavedIds;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.access.InternalMembers;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * The entities that a load added to another engine's world. Immutable; it does not follow later changes to that world.
 *
 * @param <E> the type by which the engine identifies an entity
 */
public final class LoadedLevel<E> {
    private static final String ARTEMIS_MEMBERSHIPS = "artemis.Artemis";
    /** What an import makes of data that has no class in Tiled or LDtk either. */
    private static final Set<String> IMPORTED_NOTES = Set.of(
            "tiled.Properties",
            "tiled.TileNotes",
            "tiled.TiledParallax",
            "tiled.TiledText",
            "ldtk.LdtkTags",
            "ldtk.LevelFields");

    private final Map<String, E> byId = new LinkedHashMap<>();
    private final Map<String, List<E>> byName = new HashMap<>();
    private final List<String> warnings;

    private LoadedLevel(LoadedEntities loaded, IntFunction<E> entities, List<String> warnings) {
        this.warnings = warnings;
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
            ForeignWorld world, ArchiveSource source, Consumer<Registry> setup, IntFunction<E> entities) {
        setup.accept(world.registry());
        ProblemCollector problems = new ProblemCollector(source.toString());
        ParsedArchive parsed = InternalMembers.getter(ArchiveSource.class, LinkedArchiveSource.class)
                .apply(source)
                .parse(LoadLimits.current(), world, problems);
        problems.refuseErrors();
        problems.refuseGaps();
        // The editor's own components can never be another engine's. Any other that is missing would break the level.
        List<String> missing =
                ForeignWorldFilter.unsupportedTables(world, parsed.archive(), TypeDriftPolicy.BY_NAME).stream()
                        .map(table -> table.type().name())
                        .filter(name -> !TypeNames.isBuiltIn(name)
                                && !name.startsWith(ARTEMIS_MEMBERSHIPS)
                                && !IMPORTED_NOTES.contains(name))
                        .toList();
        if (!missing.isEmpty()) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_TYPE,
                    source + ": no " + world.engine() + " component class was found for " + String.join(", ", missing)
                            + "; list the packages that hold them");
        }
        LoadPlan plan =
                new LoadPlan(LoadPlan.Mode.GRAFT, LoadPlan.Strictness.STRICT, HandleBits.NONE, null, null, false);
        LoadedEntities loaded = ArchiveLoader.load(world, parsed, plan, problems);
        return new LoadedLevel<>(
                loaded,
                entities,
                problems.list().stream().map(ArchiveProblem::toString).toList());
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
        return warnings;
    }
}
