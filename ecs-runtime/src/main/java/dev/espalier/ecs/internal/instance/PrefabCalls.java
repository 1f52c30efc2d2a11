package dev.espalier.ecs.internal.instance;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.Limits;
import dev.espalier.ecs.internal.archive.model.Problems;
import dev.espalier.ecs.internal.archive.save.Scope;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.patch.Patcher;
import dev.espalier.ecs.internal.prefab.Change;
import dev.espalier.ecs.internal.prefab.ComponentUpgrade;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.ecs.internal.prefab.Node;
import dev.espalier.ecs.internal.prefab.RootChange;
import dev.espalier.ecs.internal.prefab.Template;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.internal.catalog.Backstage;
import dev.espalier.reflect.internal.drift.StoredClasses;
import dev.espalier.reflect.internal.tree.Handles;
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
    private final Instances instances;
    private final @Nullable URI scene;

    public PrefabCalls(WorldAccess world, Value.Struct params) {
        this.world = world;
        this.params = params;
        this.instances = new Instances(world);
        this.scene = params.get("scene").isNull() ? null : FileLinks.absolute(params.get("scene"));
    }

    /** {@code [{source, path, missing, instances}]}, for each prefab file that has instances. */
    public Value list() {
        Map<String, List<Instance>> byFile = new TreeMap<>();
        for (Instance instance : instances.all()) {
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
                                        .map(one -> Value.of(Handles.text(one.root())))
                                        .toList()))
                        .build())
                .toList());
    }

    private Value.Struct.Builder describe(Instance instance) {
        return Value.struct()
                .put("source", Objects.toString(instance.file(scene), null))
                .put("path", instance.link().isFile() ? instance.link().path() : null);
    }

    /** {@code {instance, source, path, prefab, missing, overrides}}; null outside any instance. */
    public Value overrides() {
        Instance instance = instances.around(entity());
        if (instance == null) {
            return Value.ofNull();
        }
        return describe(instance)
                .put("instance", Handles.text(instance.root()))
                .put("prefab", instance.link().prefab())
                .put("missing", instance.link().template().incomplete())
                .put(
                        "overrides",
                        Value.items(instance.isLoaded() ? new OverrideRows(instances, instance).list() : List.of()))
                .build();
    }

    public Value revert() {
        Instance instance = chosenInstance();
        boolean one = isAddedEntity(instance);
        return patch(one ? List.of(Edit.destroySubtree(Handles.text(entity()))) : instance.revert(choice(instance)));
    }

    public Value detach() {
        return patch(instances.require(entity()).detach());
    }

    /** The first step of applying overrides to a prefab; {@link PrefabFiles#applied} takes its result. */
    public Value extract() {
        Instance instance = chosenInstance();
        Choice choice = choice(instance);
        List<Long> added = isAddedEntity(instance) ? List.of(entity()) : instance.added(choice);
        return Extract.of(instances, instance, choice, added, scene).toValue();
    }

    private long entity() {
        return Lookup.entity(world, params.get("entity").asText());
    }

    private Change.@Nullable Kind kind() {
        return params.get("kind").isNull() ? null : Change.Kind.of(params.get("kind"));
    }

    /** An added entity may be an instance itself, and is then an override of the one around it. */
    private Instance chosenInstance() {
        long entity = entity();
        long parent = world.tree().parent(entity);
        return instances.require(kind() == Change.Kind.ADDED_ENTITY && parent != Handles.NONE ? parent : entity);
    }

    private boolean isAddedEntity(Instance instance) {
        if (kind() != Change.Kind.ADDED_ENTITY) {
            return false;
        }
        if (!instance.added(Choice.ALL).contains(entity())) {
            throw refusal(
                    Lookup.describe(world.tree(), entity()) + " was not added directly under a part of an instance");
        }
        return true;
    }

    private Choice choice(Instance instance) {
        Value component = params.get("component");
        Value path = params.get("path");
        if (component.isNull() && !path.isNull()) {
            throw refusal("a path needs a component");
        }
        String part = params.get("part").isNull() ? null : params.get("part").asText();
        if (part == null && kind() != Change.Kind.ADDED_ENTITY && (kind() != null || !component.isNull())) {
            if (!instance.parts().contains(entity())) {
                throw refusal(
                        Lookup.describe(world.tree(), entity()) + " was added to its instance, so it inherits nothing");
            }
            part = instance.parts().idOf(entity());
        }
        return new Choice(
                part,
                kind(),
                component.isNull() ? null : instance.dialect().fullName(component.asText()),
                FieldPath.parse(path.isNull() ? "" : path.asText()));
    }

    /** Makes every instance of the given files follow them; {@code {undo, instances, skipped}}. */
    public Value refresh() {
        Map<String, Link.Base> files = new HashMap<>();
        params.get("files").asStruct().fields().forEach((source, text) -> {
            URI file = FileLinks.absolute(Value.of(source));
            files.put(key(file), read(file, text));
        });
        Extract applied = params.get("applied").isNull() ? null : Extract.of(params.get("applied"));
        List<Value> result = new ArrayList<>();
        world.atomically(() -> {
            files.values().forEach(instances::declare);
            List<Value> skipped = new ArrayList<>();
            Map<Instance, Link> next = new LinkedHashMap<>();
            RootMoves moves = new RootMoves(instances);
            for (Instance instance : instances.all()) {
                URI source = instance.file(scene);
                Link.Base file = source == null ? null : files.get(key(source));
                if (file == null || (applied != null && applied.adopted().containsKey(instance.root()))) {
                    continue;
                }
                if (!instance.isLoaded()) {
                    skipped.add(Value.of(Handles.text(instance.root())));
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

    private static Link linkTo(Instance instance, Link.Base base) {
        // Parts that a missing nested prefab gave stay as placeholders, so that references to them are not lost.
        return Link.toFile(
                instance.link().path(),
                base.template().incomplete()
                        ? Link.Base.of(base.template()
                                .withStandIns(instance.parts().entities().keySet().stream()
                                        .skip(1)
                                        .toList()))
                        : base);
    }

    private Value.Struct follow(Map<Instance, Link> next, RootMoves moves, @Nullable Extract applied) {
        List<Edit> back = moves.apply().undo();
        try {
            List<List<Edit>> each = new ArrayList<>();
            next.forEach((old, link) -> {
                // Its links may have been moved just now.
                Instance instance = back.isEmpty() ? old : Objects.requireNonNull(instances.at(old.root()));
                each.add(Objects.requireNonNullElseGet(
                        moves.follow(instance, link), () -> follow(instance, link, applied)));
            });
            List<Edit> undo = Patcher.apply(
                            world, each.stream().flatMap(List::stream).toList())
                    .undo();
            return undoOf(Stream.concat(undo.stream(), back.stream()).toList())
                    .with(
                            "instances",
                            Value.of(each.stream().filter(its -> !its.isEmpty()).count()));
        } catch (RuntimeException e) {
            Patcher.apply(world, back);
            throw e;
        }
    }

    private static List<Edit> follow(Instance instance, Link next, @Nullable Extract applied) {
        if (applied != null && applied.instance() == instance.root()) {
            Instance wider = instance.adopting(applied.adopted());
            return wider.become(next, applied.remaining(wider.differences().changes()));
        }
        return next.base().text().equals(instance.link().base().text()) ? List.of() : instance.follow(next);
    }

    /** Turns the entities that a prefab was just saved from into an instance of it; {@code {undo, instance}}. */
    public Value link() {
        URI file = FileLinks.absolute(params.get("source"));
        List<Long> chosen = params.get("entities").asList().stream()
                .map(entity -> Lookup.entity(world, entity.asText()))
                .toList();
        long[] members = new Scope(chosen, true, null, false).handles(world);
        Link.Base base = read(file, params.get("text"));
        Template template = base.template();
        List<Node> nodes = template.nodes()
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
        String root = template.holder() ? "$" + HOLDER : Handles.text(members[0]);
        List<Edit> edits = new ArrayList<>(template.holder() ? holderFor(members[0], FileLinks.stem(file)) : List.of());
        for (int i = template.holder() ? 0 : 1; i < members.length; i++) {
            String entity = Handles.text(members[i]);
            if (template.holder() && template.root().equals(nodes.get(i).parent())) {
                edits.add(Edit.reparent(entity, root));
            }
            edits.addAll(Instance.mark(instances, entity, nodes.get(i).id()));
        }
        edits.add(Edit.put(root, Link.INSTANCE, Link.toFile(path, base).toValue()));
        PatchResult result = Patcher.apply(world, edits);
        String instance = result.created().getOrDefault(HOLDER, root);
        Origin origin = world.entities().origin(Handles.parse(instance));
        if (origin != null) {
            world.entities()
                    .setOrigin(
                            Handles.parse(instance),
                            new Origin(
                                    origin.load(),
                                    origin.id(),
                                    origin.extras().with(RootChange.KEY, Value.of(template.root()))));
        }
        return undoOf(result.undo()).with("instance", Value.of(instance));
    }

    private List<Edit> holderFor(long first, String name) {
        long above = world.tree().parent(first);
        String parent = above == Handles.NONE ? null : Handles.text(above);
        return List.of(
                Edit.create(HOLDER, name, parent, Value.struct().build()),
                Edit.reparent("$" + HOLDER, parent, world.tree().indexOf(first)));
    }

    /** Reads a prefab as a load would. It is migrated, and for a game it must be complete and have no likely rename. */
    private Link.Base read(URI file, Value text) {
        Problems problems = new Problems(FileLinks.name(file));
        PrefabFinder finder =
                new PrefabFinder(PrefabFinder.Files.NONE, world.schema(), false).migratingBy(world.registry());
        Template template = finder.template(text.asText().getBytes(StandardCharsets.UTF_8), Limits.current(), problems);
        boolean game = Backstage.servesGame(world.registry());
        if (game) {
            problems.refuseGaps();
        }
        template.types().types().forEach(type -> StoredClasses.find(world.registry(), type));
        try {
            ComponentUpgrade upgrade = new ComponentUpgrade(template.types(), world.schema(), world.registry());
            return Link.Base.of(
                    upgrade.apply(template, game ? ComponentUpgrade.REFUSE_RENAMES : ComponentUpgrade.KEEP_RENAMES));
        } catch (ValueException e) {
            throw new EcsException(EcsException.Reason.BAD_ARCHIVE, problems.file() + ": " + e.getMessage(), e);
        }
    }

    /** Returns a key that is equal for all the ways to write one file's URI. */
    private static String key(URI file) {
        return Objects.toString(FileLinks.restore("./" + FileLinks.name(file), file));
    }

    private Value.Struct patch(List<Edit> edits) {
        return undoOf(Patcher.apply(world, edits).undo());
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
