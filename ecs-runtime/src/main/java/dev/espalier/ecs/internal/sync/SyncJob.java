package dev.espalier.ecs.internal.sync;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.Encodings;
import dev.espalier.ecs.internal.archive.load.Drift;
import dev.espalier.ecs.internal.archive.load.Loader;
import dev.espalier.ecs.internal.archive.load.Plan;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.Limits;
import dev.espalier.ecs.internal.archive.model.Parsed;
import dev.espalier.ecs.internal.archive.model.Problem;
import dev.espalier.ecs.internal.archive.model.Problems;
import dev.espalier.ecs.internal.archive.model.Types;
import dev.espalier.ecs.internal.archive.model.Unresolved;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.baseline.Baseline;
import dev.espalier.ecs.internal.baseline.Baselines;
import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.ecs.internal.diff.Change;
import dev.espalier.ecs.internal.diff.ChangeText;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.diff.Diff;
import dev.espalier.ecs.internal.diff.Item;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.catalog.Backstage;
import dev.espalier.reflect.internal.drift.StoredClasses;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The job of {@code world.sync}, which applies what changed in a scene since the world loaded it, to every instance, as
 * one patch. Both versions are read and compared off the game's thread.
 */
public final class SyncJob implements Job {
    private static final int MAX_LISTED = 1000;
    private static final int PARSED_PER_BYTE = 4;

    private record Comparison(Contents before, Contents after, List<Change> changes) {}

    private final String source;
    private final Baseline.Text text;
    private final Problems problems;
    private final Schema uploadedTypes;
    private final Map<Baseline.Text, Comparison> compared = new HashMap<>();
    private List<Baseline> instances = List.of();
    private @Nullable Schema schema;
    private @Nullable Registry registry;
    private List<Edit> undo = List.of();
    private List<String> warnings = List.of();

    /** Takes {@code {source}} and the archive; gives {@code {instances, total, changes, undo, warnings}}. */
    public SyncJob(Value.Struct params, byte[] archive) {
        source = params.get("source").asText();
        text = new Baseline.Text(archive);
        problems = new Problems(FileLinks.name(uri()));
        long mark = HeapBudget.mark();
        uploadedTypes = Types.withUntyped(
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
    private Parsed parse(Baseline.Text scene, Schema known, Problems problems) {
        PrefabFinder carried = new PrefabFinder(PrefabFinder.Files.NONE, known, false).migratingBy(registry);
        byte[] bytes = scene.bytes();
        HeapBudget.charge((long) PARSED_PER_BYTE * bytes.length);
        Parsed parsed = Encodings.parse(bytes, uri(), Limits.current(), problems, carried);
        Unresolved.report(parsed, problems);
        problems.refuseErrors();
        return parsed;
    }

    /** Loads as the game would, but into values, so that only the game's migrations run off its thread. */
    private Contents read(Baseline.Text scene, Schema game, Problems problems) {
        WorldAccess scratch = LocalWorld.of(ArchiveFiles.valueWorld());
        // Where the game has no type, the file's or the standard one still says which values are defaults.
        Schema known = Contents.merged(
                declared(game),
                Contents.merged(declared(uploadedTypes), ArchiveFiles.newWorld().schema()));
        scratch.declare(List.copyOf(known.types()));
        long mark = HeapBudget.mark();
        Plan plan = new Plan(
                Plan.Way.UNPACK,
                Plan.Rigour.LENIENT,
                Handles.NONE,
                uri(),
                null,
                false,
                new Drift(false, null, registry));
        Loader.load(scratch, parse(scene, known, problems), plan, problems);
        // The contents are about as large again.
        HeapBudget.charge(HeapBudget.mark() - mark);
        return Contents.of(scratch).readBy(game);
    }

    private static Schema declared(Schema schema) {
        return Schema.of(schema.types().stream()
                .filter(type -> type.form() != TypeDef.Form.UNTYPED)
                .toList());
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        URI wanted = uri();
        instances = Baselines.of(world).stream()
                .filter(each -> each.source().equals(wanted))
                .toList();
        if (instances.isEmpty()) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    "the world has no entities from the scene " + source + "; world.scenes lists those that it has");
        }
        if (needsDigest()) {
            // Asking the registry is what loads a class from a package that the game has listed.
            uploadedTypes.types().forEach(type -> StoredClasses.find(world.registry(), type));
            Backstage.learnSubtypes(world.registry(), uploadedTypes);
            schema = world.schema();
            registry = world.registry();
            return false;
        }
        apply(world);
        return true;
    }

    @Override
    public boolean needsDigest() {
        return instances.stream().anyMatch(each -> !compared.containsKey(each.text()));
    }

    @Override
    public void digest() {
        Contents after = read(text, Objects.requireNonNull(schema), problems);
        problems.refuseGaps();
        problems.refuseErrors();
        for (Baseline each : instances) {
            compared.computeIfAbsent(each.text(), old -> {
                Contents before = read(old, after.schema(), new Problems(source));
                return new Comparison(before, after, Diff.between(before, after));
            });
        }
    }

    private void apply(WorldAccess world) {
        if (compared.values().stream()
                .anyMatch(comparison -> !comparison.changes().isEmpty())) {
            Census census = new Census(world);
            Replay replay = new Replay(world);
            for (Baseline each : instances) {
                List<Change> changes = changesFor(each);
                replay.add(
                        census.instance(each, changes),
                        comparisonOf(each).before(),
                        comparisonOf(each).after(),
                        changes);
            }
            undo = replay.apply().undo();
            warnings = Stream.concat(problems.list().stream().map(Problem::toString), replay.warnings().stream())
                    .toList();
            census.settle();
        }
        instances.forEach(each -> Baselines.remember(
                world, each.with(text, comparisonOf(each).after().entities().isEmpty())));
    }

    private Comparison comparisonOf(Baseline instance) {
        return Objects.requireNonNull(compared.get(instance.text()));
    }

    /** Keeps only what the load would have taken: a graft has no globals, and a game may choose its types. */
    private List<Change> changesFor(Baseline instance) {
        Set<String> types = instance.types();
        return comparisonOf(instance).changes().stream()
                .filter(change -> instance.isUnpacked() || !change.id().equals(Item.GLOBALS))
                .flatMap(change -> types == null ? Stream.of(change) : only(types, change))
                .toList();
    }

    private static Stream<Change> only(Set<String> types, Change change) {
        if (change instanceof Change.Added added) {
            Item item = added.item();
            Map<String, Value> chosen = new TreeMap<>(item.components());
            chosen.keySet().removeIf(type -> !types.contains(type) && !type.equals(SharedObjects.NAME));
            return Stream.of(new Change.Added(
                    new Item(item.id(), item.origin(), item.name(), item.parent(), chosen), added.follows()));
        }
        return change instanceof Change.OfComponent inside
                        && !types.contains(Item.typeOf(inside.component()))
                        && !inside.component().equals(SharedObjects.NAME)
                ? Stream.empty()
                : Stream.of(change);
    }

    @Override
    public Output finish() {
        Set<Change> seen = new LinkedHashSet<>();
        List<Value> lines = new ArrayList<>();
        for (Baseline each : instances) {
            ChangeText words = new ChangeText(
                    comparisonOf(each).before(), comparisonOf(each).after());
            for (Change change : changesFor(each)) {
                if (!ChangeText.isBookkeeping(change) && seen.add(change) && lines.size() < MAX_LISTED) {
                    lines.add(Value.of(words.line(change)));
                }
            }
        }
        return new Output(Value.struct()
                .put("instances", instances.size())
                .put("total", seen.size())
                .put("changes", Value.items(lines))
                .put("undo", Value.items(undo.stream().map(Edit::toValue).toList()))
                .put("warnings", Value.items(warnings.stream().map(Value::of).toList()))
                .build());
    }
}
