package dev.espalier.ecs.internal.inspect.reload;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.ArchiveParser;
import dev.espalier.ecs.internal.archive.baseline.SceneBaseline;
import dev.espalier.ecs.internal.archive.baseline.WorldBaselines;
import dev.espalier.ecs.internal.archive.load.ArchiveLoader;
import dev.espalier.ecs.internal.archive.load.ForeignWorldFilter;
import dev.espalier.ecs.internal.archive.load.LoadPlan;
import dev.espalier.ecs.internal.archive.load.TypeDriftPolicy;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.model.UnresolvedConflicts;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.ChangeFormatter;
import dev.espalier.ecs.internal.inspect.diff.ContentsDiffer;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SyncResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldSync;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.migration.StoredClassFinder;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The job of {@code world.sync}, which applies what changed in a scene since the world loaded it, to every instance, as
 * one patch. Both versions are read and compared off the game's thread.
 */
public final class SceneSyncJob implements InspectionJob<SyncResult> {
    private static final int MAX_LISTED = 1000;
    private static final int PARSED_PER_BYTE = 4;

    private record Comparison(SceneContents before, SceneContents after, List<EntityChange> changes) {}

    private final String source;
    private final SceneBaseline.Text text;
    private final ProblemCollector problems;
    private final Schema uploadedTypes;
    private final Map<SceneBaseline.Text, Comparison> compared = new HashMap<>();
    private List<SceneBaseline> instances = List.of();
    private @Nullable Schema schema;
    private @Nullable Registry registry;

    /** The types that another engine can hold; null if the world holds any. */
    private @Nullable Set<String> holdable;

    private boolean flat;
    private List<Edit> undo = List.of();
    private final Set<String> warnings = new LinkedHashSet<>();

    /** The changes to what else the game has built of the scene, such as its tile maps. */
    private final Set<String> outsideWorld = new LinkedHashSet<>();

    public SceneSyncJob(WorldSync call) {
        source = call.source();
        text = new SceneBaseline.Text(call.archive());
        problems = new ProblemCollector(FileLinks.name(uri()));
        long mark = HeapBudget.mark();
        uploadedTypes = ArchiveTypes.withUntyped(
                parse(text, Schema.of(List.of()), problems.copy()).archive());
        HeapBudget.rewind(mark);
    }

    private URI uri() {
        try {
            return URI.create(source);
        } catch (IllegalArgumentException e) {
            throw new EcsException(EcsException.Reason.BAD_VALUE, "source is not a URI: " + source, e);
        }
    }

    /** Opens no file: the prefabs are inside the bytes. */
    private ParsedArchive parse(SceneBaseline.Text scene, Schema known, ProblemCollector problems) {
        PrefabFinder carried = new PrefabFinder(PrefabFinder.Files.NONE, known, false).migratingBy(registry);
        byte[] bytes = scene.bytes();
        HeapBudget.charge((long) PARSED_PER_BYTE * bytes.length);
        ParsedArchive parsed = ArchiveParser.parse(bytes, uri(), LoadLimits.current(), problems, carried);
        UnresolvedConflicts.report(parsed, problems);
        problems.refuseErrors();
        return parsed;
    }

    /** Loads as the game would, but into values, so that only the game's migrations run off its thread. */
    private SceneContents read(SceneBaseline.Text scene, Schema game, ProblemCollector problems) {
        WorldAccess scratch = WorldInternals.inside(ArchiveFiles.valueWorld());
        // Where the game has no type, the file's or the standard one still says which values are defaults.
        Schema known = SceneContents.merged(
                declared(game),
                SceneContents.merged(
                        declared(uploadedTypes), ArchiveFiles.newWorld().schema()));
        scratch.declare(List.copyOf(known.types()));
        long mark = HeapBudget.mark();
        LoadPlan plan = new LoadPlan(
                LoadPlan.Mode.UNPACK,
                LoadPlan.Strictness.LENIENT,
                HandleBits.NONE,
                uri(),
                null,
                false,
                new TypeDriftPolicy(false, null, registry));
        ParsedArchive parsed = parse(scene, known, problems);
        ArchiveLoader.load(scratch, flat ? ForeignWorldFilter.inWorldSpace(parsed) : parsed, plan, problems);
        // The contents are about as large again.
        HeapBudget.charge(HeapBudget.mark() - mark);
        SceneContents contents = SceneContents.of(scratch).readBy(game);
        return flat ? withoutParents(contents) : contents;
    }

    private static SceneContents withoutParents(SceneContents contents) {
        Map<String, EntityContents> roots = new LinkedHashMap<>();
        contents.entities()
                .forEach((id, item) ->
                        roots.put(id, new EntityContents(id, item.origin(), item.name(), null, item.components())));
        return new SceneContents(contents.schema(), roots, contents.globals());
    }

    private static Schema declared(Schema schema) {
        return Schema.of(schema.types().stream()
                .filter(type -> type.form() != TypeDef.Form.UNTYPED)
                .toList());
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        URI wanted = uri();
        instances = WorldBaselines.of(world).stream()
                .filter(each -> each.source().equals(wanted))
                .toList();
        if (instances.isEmpty()) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    "the world has no entities from the scene " + source + "; world.scenes lists those that it has");
        }
        if (needsOffThreadWork()) {
            // Asking the registry is what loads a class from a package that the game has listed.
            uploadedTypes.types().forEach(type -> StoredClassFinder.find(world.registry(), type));
            RegistryInternals.learnSubtypes(world.registry(), uploadedTypes);
            schema = world.schema();
            registry = world.registry();
            flat = !world.capabilities().contains("hierarchy");
            holdable = flat
                    ? schema.types().stream()
                            .filter(world::canHold)
                            .map(TypeDef::name)
                            .collect(Collectors.toSet())
                    : null;
            return false;
        }
        apply(world);
        return true;
    }

    @Override
    public boolean needsOffThreadWork() {
        return instances.stream().anyMatch(each -> !compared.containsKey(each.text()));
    }

    @Override
    public void processOffThread() {
        SceneContents after = read(text, Objects.requireNonNull(schema), problems);
        problems.refuseGaps();
        problems.refuseErrors();
        for (SceneBaseline each : instances) {
            compared.computeIfAbsent(each.text(), old -> {
                SceneContents before = read(old, after.schema(), new ProblemCollector(source));
                return new Comparison(before, after, ContentsDiffer.between(before, after));
            });
        }
    }

    private void apply(WorldAccess world) {
        boolean changed = compared.values().stream()
                .anyMatch(comparison -> !comparison.changes().isEmpty());
        if (changed) {
            LoadedEntityIndex loadedEntities = new LoadedEntityIndex(world);
            SceneChangeReplay replay = new SceneChangeReplay(world);
            for (SceneBaseline each : instances) {
                List<EntityChange> changes = changesFor(each);
                replay.add(
                        loadedEntities.instance(each, changes),
                        comparisonOf(each).before(),
                        comparisonOf(each).after(),
                        changes);
            }
            undo = replay.apply().undo();
            problems.list().forEach(problem -> warnings.add(problem.toString()));
            warnings.addAll(replay.warnings());
            warnOfMissingClasses();
            loadedEntities.adoptIntoInstances();
        }
        instances.forEach(each -> WorldBaselines.remember(
                world, each.with(text, comparisonOf(each).after().entities().isEmpty())));
        // Also with no change: a tileset file may be new, or an image that was missing the last time.
        instances.forEach(each -> world.sceneSynced(each.instance(), outsideWorld::add, warnings::add));
    }

    private void warnOfMissingClasses() {
        Set<String> held = holdable;
        compared.values().stream()
                .flatMap(comparison -> comparison.changes().stream())
                .flatMap(change -> change instanceof EntityChange.Added added
                        ? added.item().components().keySet().stream()
                        : Stream.ofNullable(
                                change instanceof EntityChange.ComponentAdded added ? added.component() : null))
                .filter(type -> held != null && !held.contains(type) && !ForeignWorldFilter.isOptional(type))
                .forEach(type -> warnings.add("the game has no component class " + type + ", so that was left out"));
    }

    private Comparison comparisonOf(SceneBaseline instance) {
        return Objects.requireNonNull(compared.get(instance.text()));
    }

    /** Keeps only what the load would have taken: a graft has no globals, and a game may choose its types. */
    private List<EntityChange> changesFor(SceneBaseline instance) {
        Set<String> types = instance.types() != null ? instance.types() : holdable;
        return comparisonOf(instance).changes().stream()
                .filter(change -> instance.isUnpacked() || !change.id().equals(EntityContents.GLOBALS))
                .filter(change -> !(flat && change instanceof EntityChange.Moved))
                .flatMap(change -> types == null ? Stream.of(change) : only(types, change))
                .toList();
    }

    private static Stream<EntityChange> only(Set<String> types, EntityChange change) {
        if (change instanceof EntityChange.Added added) {
            EntityContents item = added.item();
            Map<String, Value> chosen = new TreeMap<>(item.components());
            chosen.keySet().removeIf(type -> !types.contains(type) && !type.equals(SharedObjects.NAME));
            return Stream.of(new EntityChange.Added(
                    new EntityContents(item.id(), item.origin(), item.name(), item.parent(), chosen), added.follows()));
        }
        return change instanceof EntityChange.OfComponent inside
                        && !types.contains(EntityContents.typeOf(inside.component()))
                        && !inside.component().equals(SharedObjects.NAME)
                ? Stream.empty()
                : Stream.of(change);
    }

    @Override
    public SyncResult finish() {
        Set<EntityChange> seen = new LinkedHashSet<>();
        List<String> lines = new ArrayList<>();
        for (SceneBaseline each : instances) {
            ChangeFormatter words = new ChangeFormatter(
                    comparisonOf(each).before(), comparisonOf(each).after());
            for (EntityChange change : changesFor(each)) {
                if (!ChangeFormatter.isBookkeeping(change) && seen.add(change) && lines.size() < MAX_LISTED) {
                    lines.add(words.line(change));
                }
            }
        }
        outsideWorld.stream().limit(MAX_LISTED - (long) lines.size()).forEach(lines::add);
        return new SyncResult(instances.size(), seen.size() + outsideWorld.size(), lines, undo, List.copyOf(warnings));
    }
}
