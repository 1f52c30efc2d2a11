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
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@code world.graft}. It parses the archive on construction, and loads it in one step. For a large scene an
 * earlier step fetches the world's types, so that values can be converted to them off the game's thread.
 */
public final class GraftJob implements InspectionJob {
    /** A larger graft's result has an empty {@code created}. */
    private static final int MAX_CREATED = 10_000;

    /** The memory that parsing needs per input byte, excluding values, which the readers account for. */
    private static final int PARSED_PER_BYTE = 4;

    private static final int BYTES_PER_ROOT = 700;

    private final @Nullable String parent;
    private final @Nullable URI source;
    private final @Nullable List<String> types;
    private final boolean paste;
    private final boolean keepOutside;

    private final byte[] archive;
    private final boolean needsSchema;
    private final GuardedChange change = new GuardedChange();
    private List<Edit> undo = List.of();
    private ProblemCollector problems;
    private ParsedArchive parsed;
    private @Nullable Schema schema;
    private @Nullable Registry registry;
    private @Nullable SceneColumnCache columnCache;
    private @Nullable LoadedEntities loaded;

    private GraftJob(ArchiveParams params, byte[] archive) {
        parent = params.optional("parent", ArchiveParams::text);
        source = params.uri("source");
        types = params.texts("types");
        paste = params.flag("paste");
        keepOutside = params.flag("keepOutside");

        problems = new ProblemCollector(source == null ? "the archive" : FileLinks.name(source));
        this.archive = archive;
        HeapBudget.charge((long) PARSED_PER_BYTE * archive.length);
        PrefabFinder prefabs = PrefabFinder.offline();
        parsed = ArchiveParser.parse(archive, source, LoadLimits.current(), problems, prefabs);
        needsSchema = prefabs.metUntyped();
        problems.refuseErrors();
        // Each entity may be in the result: as a root, with the edit that destroys it.
        HeapBudget.charge((long) BYTES_PER_ROOT
                * Arrays.stream(parsed.archive().rows().parents())
                        .filter(parent -> parent == 0)
                        .count());
    }

    /**
     * Takes {@code {parent?, source?, paste?, keepOutside?, types?}}; returns {@code {entities, roots, created,
     * undo, warnings}}.
     */
    public static GraftJob of(Value.Struct params, byte[] archive) {
        return new GraftJob(new ArchiveParams(params), archive);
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
        long under = parent == null ? HandleBits.NONE : WorldLookup.entity(world, parent);
        LoadPlan.Mode way = paste ? LoadPlan.Mode.PASTE : LoadPlan.Mode.GRAFT_UNIQUE;
        // Anything that the editor kept when it opened a file must also be copyable.
        LoadPlan.Strictness rigour = paste ? LoadPlan.Strictness.LENIENT : LoadPlan.Strictness.STRICT;
        LoadPlan plan = new LoadPlan(way, rigour, under, source, chosenTypes(world), keepOutside);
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
            parsed = ArchiveParser.parse(archive, source, LoadLimits.current(), problems, prefabs);
        }
        SceneColumnCache prepared = new SceneColumnCache(parsed.archive());
        prepared.prepare(known);
        return prepared;
    }

    /** Resolves each name to the world's type, or else to a type that so far exists only in the archive. */
    private @Nullable Set<String> chosenTypes(WorldAccess world) {
        if (types == null) {
            return null;
        }
        Schema known = world.schema();
        List<TypeDef> all = new ArrayList<>(known.types());
        ArchiveTypes.withUntyped(parsed.archive()).types().stream()
                .filter(type -> known.candidates(type.shortName()).isEmpty())
                .forEach(all::add);
        return ArchiveParams.fullNames(Schema.of(all), types);
    }

    @Override
    public Output finish() {
        change.awaitNextFrame();
        LoadedEntities added = Objects.requireNonNull(loaded);
        List<String> roots =
                Arrays.stream(added.roots()).mapToObj(HandleBits::text).toList();
        Value.Struct.Builder created = Value.struct();
        if (added.handles().length <= MAX_CREATED) {
            String[] ids = SavedIds.of(added.rows());
            for (int row = 0; row < ids.length; row++) {
                created.put(ValueTrees.escapeKey(ids[row]), HandleBits.text(added.handles()[row]));
            }
        }
        return new Output(Value.struct()
                .put("entities", added.handles().length)
                .put("roots", ArchiveParams.list(roots.stream()))
                .put("created", created.build())
                .put("undo", Value.items(undo.stream().map(Edit::toValue).toList()))
                .put("warnings", ArchiveParams.list(problems.list().stream().map(ArchiveProblem::toString)))
                .build());
    }
}
