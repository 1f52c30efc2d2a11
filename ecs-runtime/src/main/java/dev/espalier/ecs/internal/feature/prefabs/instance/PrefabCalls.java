package dev.espalier.ecs.internal.feature.prefabs.instance;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.save.SaveScope;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.feature.prefabs.ComponentUpgrader;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.feature.prefabs.PrefabRootChange;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.internal.catalog.RegistryInternals;
import dev.espalier.reflect.internal.migration.StoredClassFinder;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a {@code prefab.*} method, on the world's thread. None opens a file: the client sends their text. */
public final class PrefabCalls {
    private static final String HOLDER = "instance";

    private final WorldAccess world;
    private final Value.Struct params;
    private final InstanceFinder instances;
    private final @Nullable URI scene;

    public PrefabCalls(WorldAccess world, Value.Struct params) {
        this.world = world;
        this.params = params;
        this.instances = new InstanceFinder(world);
        this.scene = params.get("scene").isNull() ? null : FileLinks.absolute(params.get("scene"));
    }

    /** {@code [{source, path, missing, instances}]}, for each prefab file that has instances. */
    public Value list() {
        Map<String, List<LiveInstance>> byFile = new TreeMap<>();
        for (LiveInstance instance : instances.all()) {
            if (instance.link().isFile()) {
                byFile.computeIfAbsent(
                                Objects.toString(
                                        instance.file(scene), instance.link().path()),
                                first -> new ArrayList<>())
                        .add(instance);
            }
        }
        return Value.items(byFile.values().stream()
                .map(all -> describe(all.get(0))
                        .put(
                                "missing",
                                all.stream()
                                        .anyMatch(one -> one.link().template().incomplete()))
                        .put(
                                "instances",
                                Value.items(all.stream()
                                        .map(one -> Value.of(HandleBits.text(one.root())))
                                        .toList()))
                        .build())
                .toList());
    }

    private Value.Struct.Builder describe(LiveInstance instance) {
        return Value.struct()
                .put("source", Objects.toString(instance.file(scene), null))
                .put("path", instance.link().isFile() ? instance.link().path() : null);
    }

    /** {@code {instance, source, path, prefab, missing, overrides}}; null outside any instance. */
    public Value overrides() {
        LiveInstance instance = instances.around(entity());
        if (instance == null) {
            return Value.ofNull();
        }
        return describe(instance)
                .put("instance", HandleBits.text(instance.root()))
                .put("prefab", instance.link().prefab())
                .put("missing", instance.link().template().incomplete())
                .put(
                        "overrides",
                        Value.items(instance.isLoaded() ? new OverrideRows(instances, instance).list() : List.of()))
                .build();
    }

    public Value revert() {
        LiveInstance instance = chosenInstance();
        boolean one = isAddedEntity(instance);
        return patch(one ? List.of(Edit.destroySubtree(HandleBits.text(entity()))) : instance.revert(choice(instance)));
    }

    public Value detach() {
        return patch(instances.require(entity()).detach());
    }

    /** The first step of applying overrides to a prefab; the client takes its result. */
    public Value extract() {
        LiveInstance instance = chosenInstance();
        OverrideFilter choice = choice(instance);
        List<Long> added = isAddedEntity(instance) ? List.of(entity()) : instance.added(choice);
        return ExtractedOverrides.of(instances, instance, choice, added, scene).toValue();
    }

    private long entity() {
        return WorldLookup.entity(world, params.get("entity").asText());
    }

    private PrefabOverride.@Nullable Kind kind() {
        return params.get("kind").isNull() ? null : PrefabOverride.Kind.of(params.get("kind"));
    }

    /** An added entity may be an instance itself, and is then an override of the one around it. */
    private LiveInstance chosenInstance() {
        long entity = entity();
        long parent = world.tree().parent(entity);
        return instances.require(
                kind() == PrefabOverride.Kind.ADDED_ENTITY && parent != HandleBits.NONE ? parent : entity);
    }

    private boolean isAddedEntity(LiveInstance instance) {
        if (kind() != PrefabOverride.Kind.ADDED_ENTITY) {
            return false;
        }
        if (!instance.added(OverrideFilter.ALL).contains(entity())) {
            throw refusal(WorldLookup.describe(world.tree(), entity())
                    + " was not added directly under a part of an instance");
        }
        return true;
    }

    private OverrideFilter choice(LiveInstance instance) {
        Value component = params.get("component");
        Value path = params.get("path");
        if (component.isNull() && !path.isNull()) {
            throw refusal("a path needs a component");
        }
        String part = params.get("part").isNull() ? null : params.get("part").asText();
        if (part == null && kind() != PrefabOverride.Kind.ADDED_ENTITY && (kind() != null || !component.isNull())) {
            if (!instance.parts().contains(entity())) {
                throw refusal(WorldLookup.describe(world.tree(), entity())
                        + " was added to its instance, so it inherits nothing");
            }
            part = instance.parts().idOf(entity());
        }
        return new OverrideFilter(
                part,
                kind(),
                component.isNull() ? null : instance.normalizer().fullName(component.asText()),
                FieldPath.parse(path.isNull() ? "" : path.asText()));
    }

    /** Makes every instance of the given files follow them; {@code {undo, instances, skipped}}. */
    public Value refresh() {
        Map<String, PrefabLink.Base> files = new HashMap<>();
        params.get("files").asStruct().fields().forEach((source, text) -> {
            URI file = FileLinks.absolute(Value.of(source));
            files.put(key(file), read(file, text));
        });
        ExtractedOverrides applied =
                params.get("applied").isNull() ? null : ExtractedOverrides.of(params.get("applied"));
        List<Value> result = new ArrayList<>();
        world.atomically(() -> {
            files.values().forEach(instances::declare);
            List<Value> skipped = new ArrayList<>();
            Map<LiveInstance, PrefabLink> next = new LinkedHashMap<>();
            InstanceRootMoves moves = new InstanceRootMoves(instances);
            for (LiveInstance instance : instances.all()) {
                URI source = instance.file(scene);
                PrefabLink.Base file = source == null ? null : files.get(key(source));
                if (file == null || (applied != null && applied.adopted().containsKey(instance.root()))) {
                    continue;
                }
                if (!instance.isLoaded()) {
                    skipped.add(Value.of(HandleBits.text(instance.root())));
                    continue;
                }
                next.put(instance, linkTo(instance, file));
                if (applied == null || applied.instance() != instance.root()) {
                    moves.add(instance, file.template());
                }
            }
            result.add(follow(next, moves, applied).with("skipped", Value.items(skipped)));
        });
        return result.get(0);
    }

    private static PrefabLink linkTo(LiveInstance instance, PrefabLink.Base base) {
        // Parts that a missing nested prefab gave stay as placeholders, so that references to them are not lost.
        return PrefabLink.toFile(
                instance.link().path(),
                base.template().incomplete()
                        ? PrefabLink.Base.of(base.template()
                                .withStandIns(instance.parts().entities().keySet().stream()
                                        .skip(1)
                                        .toList()))
                        : base);
    }

    private Value.Struct follow(
            Map<LiveInstance, PrefabLink> next, InstanceRootMoves moves, @Nullable ExtractedOverrides applied) {
        List<Edit> back = moves.apply().undo();
        try {
            List<List<Edit>> each = new ArrayList<>();
            next.forEach((old, link) -> {
                // Its links may have been moved just now.
                LiveInstance instance = back.isEmpty() ? old : Objects.requireNonNull(instances.at(old.root()));
                each.add(Objects.requireNonNullElseGet(
                        moves.follow(instance, link), () -> follow(instance, link, applied)));
            });
            List<Edit> undo = PatchApplier.apply(
                            world, each.stream().flatMap(List::stream).toList())
                    .undo();
            return undoOf(Stream.concat(undo.stream(), back.stream()).toList())
                    .with(
                            "instances",
                            Value.of(each.stream().filter(its -> !its.isEmpty()).count()));
        } catch (RuntimeException e) {
            PatchApplier.apply(world, back);
            throw e;
        }
    }

    private static List<Edit> follow(LiveInstance instance, PrefabLink next, @Nullable ExtractedOverrides applied) {
        if (applied != null && applied.instance() == instance.root()) {
            LiveInstance wider = instance.adopting(applied.adopted());
            return wider.become(next, applied.remaining(wider.differences().changes()));
        }
        return next.base().text().equals(instance.link().base().text()) ? List.of() : instance.follow(next);
    }

    /** Turns the entities that a prefab was just saved from into an instance of it; {@code {undo, instance}}. */
    public Value link() {
        URI file = FileLinks.absolute(params.get("source"));
        List<Long> chosen = params.get("entities").asList().stream()
                .map(entity -> WorldLookup.entity(world, entity.asText()))
                .toList();
        long[] members = new SaveScope(chosen, true, null, false).handles(world);
        PrefabLink.Base base = read(file, params.get("text"));
        PrefabTemplate template = base.template();
        List<PrefabNode> nodes = template.nodes()
                .subList(template.holder() ? 1 : 0, template.nodes().size());
        if (members.length == 0
                || nodes.size() != members.length
                || IntStream.range(0, members.length)
                        .anyMatch(i -> !Objects.equals(
                                nodes.get(i).name(), world.tree().name(members[i])))) {
            throw refusal(FileLinks.name(file) + " is not a copy of these entities as they are now; save them again");
        }
        URI holder = instances.fileOf(members[0], scene);
        String path = holder == null ? null : FileLinks.linkTo(file, holder);
        if (path == null) {
            throw refusal(
                    "no relative path leads to " + FileLinks.name(file) + "; save the scene first, on the same drive");
        }
        String root = template.holder() ? "$" + HOLDER : HandleBits.text(members[0]);
        List<Edit> edits = new ArrayList<>(template.holder() ? holderFor(members[0], FileLinks.stem(file)) : List.of());
        for (int i = template.holder() ? 0 : 1; i < members.length; i++) {
            String entity = HandleBits.text(members[i]);
            if (template.holder() && template.root().equals(nodes.get(i).parent())) {
                edits.add(Edit.reparent(entity, root));
            }
            edits.addAll(LiveInstance.mark(instances, entity, nodes.get(i).id()));
        }
        edits.add(Edit.put(
                root, PrefabLink.INSTANCE, PrefabLink.toFile(path, base).toValue()));
        PatchResult result = PatchApplier.apply(world, edits);
        String instance = result.created().getOrDefault(HOLDER, root);
        EntityOrigin origin = world.entities().origin(HandleBits.parse(instance));
        if (origin != null) {
            world.entities()
                    .setOrigin(
                            HandleBits.parse(instance),
                            new EntityOrigin(
                                    origin.load(),
                                    origin.id(),
                                    origin.extras().with(PrefabRootChange.KEY, Value.of(template.root()))));
        }
        return undoOf(result.undo()).with("instance", Value.of(instance));
    }

    private List<Edit> holderFor(long first, String name) {
        long above = world.tree().parent(first);
        String parent = above == HandleBits.NONE ? null : HandleBits.text(above);
        return List.of(
                Edit.create(HOLDER, name, parent, Value.struct().build()),
                Edit.reparent("$" + HOLDER, parent, world.tree().indexOf(first)));
    }

    /** Reads a prefab as a load would. It is migrated, and for a game it must be complete and have no likely rename. */
    private PrefabLink.Base read(URI file, Value text) {
        ProblemCollector problems = new ProblemCollector(FileLinks.name(file));
        PrefabFinder finder =
                new PrefabFinder(PrefabFinder.Files.NONE, world.schema(), false).migratingBy(world.registry());
        PrefabTemplate template =
                finder.template(text.asText().getBytes(StandardCharsets.UTF_8), LoadLimits.current(), problems);
        boolean game = RegistryInternals.servesGame(world.registry());
        if (game) {
            problems.refuseGaps();
        }
        template.types().types().forEach(type -> StoredClassFinder.find(world.registry(), type));
        try {
            ComponentUpgrader upgrade = new ComponentUpgrader(template.types(), world.schema(), world.registry());
            return PrefabLink.Base.of(
                    upgrade.apply(template, game ? ComponentUpgrader.REFUSE_RENAMES : ComponentUpgrader.KEEP_RENAMES));
        } catch (ValueException e) {
            throw new EcsException(EcsException.Reason.BAD_ARCHIVE, problems.file() + ": " + e.getMessage(), e);
        }
    }

    /** Returns a key that is equal for all the ways to write one file's URI. */
    private static String key(URI file) {
        return Objects.toString(FileLinks.restore("./" + FileLinks.name(file), file));
    }

    private Value.Struct patch(List<Edit> edits) {
        return undoOf(PatchApplier.apply(world, edits).undo());
    }

    private static Value.Struct undoOf(List<Edit> undo) {
        return Value.struct()
                .put("undo", Value.items(undo.stream().map(Edit::toValue).toList()))
                .build();
    }

    private static EcsException refusal(String message) {
        return new EcsException(EcsException.Reason.ILLEGAL_STATE, message);
    }
}
