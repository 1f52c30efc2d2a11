package dev.espalier.ecs.internal.archive;

import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.load.Cuts;
import dev.espalier.ecs.internal.archive.load.Loaded;
import dev.espalier.ecs.internal.archive.load.Loader;
import dev.espalier.ecs.internal.archive.load.Plan;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.Limits;
import dev.espalier.ecs.internal.archive.model.Parsed;
import dev.espalier.ecs.internal.archive.model.Problem;
import dev.espalier.ecs.internal.archive.model.Problems;
import dev.espalier.ecs.internal.archive.model.SavedIds;
import dev.espalier.ecs.internal.archive.model.Types;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.ecs.internal.patch.GuardedChange;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.drift.StoredClasses;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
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
public final class GraftJob implements Job {
    /** A larger graft's result has an empty {@code created}. */
    private static final int MAX_CREATED = 10_000;

    /** The memory that parsing needs per input byte, excluding values, which the readers account for. */
    private static final int PARSED_PER_BYTE = 4;

    private static final int BYTES_A_ROOT = 700;

    private final @Nullable String parent;
    private final @Nullable URI source;
    private final @Nullable List<String> types;
    private final boolean paste;
    private final boolean keepOutside;

    private final byte[] archive;
    private final boolean needsSchema;
    private final GuardedChange change = new GuardedChange();
    private List<Edit> undo = List.of();
    private Problems problems;
    private Parsed parsed;
    private @Nullable Schema schema;
    private @Nullable Registry registry;
    private @Nullable Cuts cuts;
    private @Nullable Loaded loaded;

    private GraftJob(Params params, byte[] archive) {
        parent = params.optional("parent", Params::text);
        source = params.uri("source");
        types = params.texts("types");
        paste = params.flag("paste");
        keepOutside = params.flag("keepOutside");

        problems = new Problems(source == null ? "the archive" : FileLinks.name(source));
        this.archive = archive;
        HeapBudget.charge((long) PARSED_PER_BYTE * archive.length);
        PrefabFinder prefabs = PrefabFinder.offline();
        parsed = Encodings.parse(archive, source, Limits.current(), problems, prefabs);
        needsSchema = prefabs.metUntyped();
        problems.refuseErrors();
        // Each entity may be in the result: as a root, with the edit that destroys it.
        HeapBudget.charge((long) BYTES_A_ROOT
                * Arrays.stream(parsed.archive().rows().parents())
                        .filter(parent -> parent == 0)
                        .count());
    }

    /**
     * Takes {@code {parent?, source?, paste?, keepOutside?, types?}}; returns {@code {entities, roots, created,
     * undo, warnings}}.
     */
    public static GraftJob of(Value.Struct params, byte[] archive) {
        return new GraftJob(new Params(params), archive);
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        if (schema == null) {
            // Asking the registry is what loads a class from a package that the game has listed.
            boolean large = parsed.scene() != null && parsed.archive().rows().count() >= Cuts.WORTHWHILE;
            if (large) {
                parsed.archive().pools().forEach(table -> StoredClasses.find(world.registry(), table.type()));
            }
            schema = world.schema();
            registry = world.registry();
            if (large) {
                return false;
            }
        }
        Cuts prepared = cuts != null ? cuts : prepare(schema);
        long under = parent == null ? Handles.NONE : Lookup.entity(world, parent);
        Plan.Way way = paste ? Plan.Way.PASTE : Plan.Way.GRAFT_UNIQUE;
        // Anything that the editor kept when it opened a file must also be copyable.
        Plan.Rigour rigour = paste ? Plan.Rigour.LENIENT : Plan.Rigour.STRICT;
        Plan plan = new Plan(way, rigour, under, source, chosenTypes(world), keepOutside);
        undo = change.make(world, () -> {
            loaded = Loader.load(world, parsed, prepared, plan, problems);
            return Arrays.stream(loaded.roots())
                    .mapToObj(root -> Edit.destroySubtree(Handles.text(root)))
                    .toList();
        });
        return true;
    }

    @Override
    public boolean needsDigest() {
        return schema != null && cuts == null && loaded == null;
    }

    @Override
    public void digest() {
        cuts = prepare(Objects.requireNonNull(schema));
    }

    private Cuts prepare(Schema known) {
        if (needsSchema) {
            // Only the world's types can tell which texts in an untyped prefab are references or asset paths.
            problems = new Problems(problems.file());
            PrefabFinder prefabs = new PrefabFinder(PrefabFinder.Files.NONE, known, false).migratingBy(registry);
            parsed = Encodings.parse(archive, source, Limits.current(), problems, prefabs);
        }
        Cuts prepared = new Cuts(parsed.archive());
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
        Types.withUntyped(parsed.archive()).types().stream()
                .filter(type -> known.candidates(type.shortName()).isEmpty())
                .forEach(all::add);
        return Params.fullNames(Schema.of(all), types);
    }

    @Override
    public Output finish() {
        change.awaitVerdict();
        Loaded added = Objects.requireNonNull(loaded);
        List<String> roots =
                Arrays.stream(added.roots()).mapToObj(Handles::text).toList();
        Value.Struct.Builder created = Value.struct();
        if (added.handles().length <= MAX_CREATED) {
            String[] ids = SavedIds.of(added.rows());
            for (int row = 0; row < ids.length; row++) {
                created.put(Trees.escapeKey(ids[row]), Handles.text(added.handles()[row]));
            }
        }
        return new Output(Value.struct()
                .put("entities", added.handles().length)
                .put("roots", Params.list(roots.stream()))
                .put("created", created.build())
                .put("undo", Value.items(undo.stream().map(Edit::toValue).toList()))
                .put("warnings", Params.list(problems.list().stream().map(Problem::toString)))
                .build());
    }
}
