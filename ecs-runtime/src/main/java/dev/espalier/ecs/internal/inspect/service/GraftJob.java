package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.ArchiveParser;
import dev.espalier.ecs.internal.archive.load.ArchiveLoader;
import dev.espalier.ecs.internal.archive.load.LoadPlan;
import dev.espalier.ecs.internal.archive.load.LoadedEntities;
import dev.espalier.ecs.internal.archive.load.SceneColumnCache;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.model.SavedIds;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.patch.GuardedChange;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.migration.StoredClassFinder;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@code world.graft}. It parses the archive on construction, and loads it in one step. For a large scene an
 * earlier step fetches the world's types, so that values can be converted to them off the game's thread.
 */
public final class GraftJob implements InspectionJob<GraftResult> {
    /** A larger graft's result has an empty {@code created}. */
    private static final int MAX_CREATED = 10_000;

    /** The memory that parsing needs per input byte, excluding values, which the readers account for. */
    private static final int PARSED_PER_BYTE = 4;

    private static final int BYTES_PER_ROOT = 700;

    private final WorldGraft call;
    private final @Nullable URI source;
    private final boolean needsSchema;
    private final GuardedChange change = new GuardedChange();
    private List<Edit> undo = List.of();
    private ProblemCollector problems;
    private ParsedArchive parsed;
    private @Nullable Schema schema;
    private @Nullable Registry registry;
    private @Nullable SceneColumnCache columnCache;
    private @Nullable LoadedEntities loaded;

    public GraftJob(WorldGraft call) {
        this.call = call;
        source = ArchiveParams.uri("source", call.source());

        problems = new ProblemCollector(source == null ? "the archive" : FileLinks.name(source));

        HeapBudget.charge((long) PARSED_PER_BYTE * call.archive().length);
        PrefabFinder prefabs = PrefabFinder.offline();
        parsed = ArchiveParser.parse(call.archive(), source, LoadLimits.current(), problems, prefabs);
        needsSchema = prefabs.metUntyped();
        problems.refuseErrors();
        // Each entity may be in the result: as a root, with the edit that destroys it.
        HeapBudget.charge((long) BYTES_PER_ROOT
                * Arrays.stream(parsed.archive().rows().parents())
                        .filter(parent -> parent == 0)
                        .count());
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        if (schema == null) {
            // Asking the registry is what loads a class from a package that the game has listed.
            boolean large =
                    parsed.scene() != null && parsed.archive().rows().count() >= SceneColumnCache.MIN_COMPONENTS;
            if (large) {
                parsed.archive().pools().forEach(table -> StoredClassFinder.find(world.registry(), table.type()));
            }
            schema = world.schema();
            registry = world.registry();
            if (large) {
                return false;
            }
        }
        SceneColumnCache prepared = columnCache != null ? columnCache : prepare(schema);
        long under = call.parent() == null ? HandleBits.NONE : WorldLookup.entity(world, call.parent());
        LoadPlan.Mode way = call.paste() ? LoadPlan.Mode.PASTE : LoadPlan.Mode.GRAFT_UNIQUE;
        // Anything that the editor kept when it opened a file must also be copyable.
        LoadPlan.Strictness rigour =
                call.paste() || call.lenient() ? LoadPlan.Strictness.LENIENT : LoadPlan.Strictness.STRICT;
        LoadPlan plan = new LoadPlan(way, rigour, under, source, chosenTypes(world), call.keepOutside());
        undo = change.make(world, () -> {
            loaded = ArchiveLoader.load(world, parsed, prepared, plan, problems);
            return Arrays.stream(loaded.roots())
                    .mapToObj(root -> Edit.destroySubtree(HandleBits.text(root)))
                    .toList();
        });
        return true;
    }

    @Override
    public boolean needsOffThreadWork() {
        return schema != null && columnCache == null && loaded == null;
    }

    @Override
    public void processOffThread() {
        columnCache = prepare(Objects.requireNonNull(schema));
    }

    private SceneColumnCache prepare(Schema known) {
        if (needsSchema) {
            // Only the world's types can tell which texts in an untyped prefab are references or asset paths.
            problems = new ProblemCollector(problems.file());
            PrefabFinder prefabs = new PrefabFinder(PrefabFinder.Files.NONE, known, false).migratingBy(registry);
            parsed = ArchiveParser.parse(call.archive(), source, LoadLimits.current(), problems, prefabs);
        }
        SceneColumnCache prepared = new SceneColumnCache(parsed.archive());
        prepared.prepare(known);
        return prepared;
    }

    /** Resolves each name to the world's type, or else to a type that so far exists only in the archive. */
    private @Nullable Set<String> chosenTypes(WorldAccess world) {
        if (call.types() == null) {
            return null;
        }
        Schema known = world.schema();
        List<TypeDef> all = new ArrayList<>(known.types());
        ArchiveTypes.withUntyped(parsed.archive()).types().stream()
                .filter(type -> known.candidates(type.shortName()).isEmpty())
                .forEach(all::add);
        return ArchiveParams.fullNames(Schema.of(all), call.types());
    }

    @Override
    public GraftResult finish() {
        change.awaitNextFrame();
        LoadedEntities added = Objects.requireNonNull(loaded);
        List<String> roots =
                Arrays.stream(added.roots()).mapToObj(HandleBits::text).toList();
        Map<String, String> created = new LinkedHashMap<>();
        if (added.handles().length <= MAX_CREATED) {
            String[] ids = SavedIds.of(added.rows());
            for (int row = 0; row < ids.length; row++) {
                created.put(ValueTrees.escapeKey(ids[row]), HandleBits.text(added.handles()[row]));
            }
        }
        List<String> warnings =
                problems.list().stream().map(ArchiveProblem::toString).toList();
        return new GraftResult(added.handles().length, roots, created, undo, warnings);
    }
}
