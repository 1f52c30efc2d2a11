package dev.espalier.ecs.internal.inspect.service;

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
import dev.espalier.ecs.internal.feature.prefabs.instance.ExtractedOverrides;
import dev.espalier.ecs.internal.feature.prefabs.instance.InstanceFinder;
import dev.espalier.ecs.internal.feature.prefabs.instance.InstanceRootMoves;
import dev.espalier.ecs.internal.feature.prefabs.instance.LiveInstance;
import dev.espalier.ecs.internal.feature.prefabs.instance.OverrideFilter;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.UndoResult;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.InstanceOverrides;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.LinkResult;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.OverrideChoice;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabDetach;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabExtract;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabFileRow;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabLinkCall;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabList;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabOverrides;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabRefresh;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabRevert;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.RefreshResult;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.migration.StoredClassFinder;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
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
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a {@code prefab.*} method, on the world's thread. None opens a file: the client sends their text. */
public final class PrefabCalls {
    private static final String HOLDER = "instance";

    /** The instance and the overrides that an {@link OverrideChoice} selects. */
    private record Chosen(long entity, LiveInstance instance, OverrideFilter filter) {
        boolean isAddedEntity() {
            return filter.kind() == PrefabOverride.Kind.ADDED_ENTITY;
        }
    }

    private final WorldAccess world;

    private final InstanceFinder instances;
    private final @Nullable URI scene;

    private PrefabCalls(WorldAccess world, @Nullable String scene) {
        this.world = world;
        this.instances = new InstanceFinder(world);
        this.scene = scene == null ? null : FileLinks.absolute(Value.of(scene));
    }

    /** Lets a read make no pool in a world that has no instance, and so also answer in any other engine. */
    private static boolean hasInstances(WorldAccess world) {
        return world.pools().stream()
                .anyMatch(pool -> pool.size() > 0 && pool.type().name().equals(TypeNames.PREFAB_INSTANCE));
    }

    public static List<PrefabFileRow> list(WorldAccess world, PrefabList call) {
        return hasInstances(world) ? new PrefabCalls(world, call.scene()).list() : List.of();
    }

    private List<PrefabFileRow> list() {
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
        return byFile.values().stream()
                .map(all -> new PrefabFileRow(
                        Objects.toString(all.get(0).file(scene), null),
                        all.get(0).link().path(),
                        all.stream().anyMatch(one -> one.link().template().incomplete()),
                        all.stream().map(one -> HandleBits.text(one.root())).toList()))
                .toList();
    }

    /** Empty outside any instance. */
    public static Optional<InstanceOverrides> overrides(WorldAccess world, PrefabOverrides call) {
        if (!hasInstances(world)) {
            return Optional.empty();
        }
        PrefabCalls calls = new PrefabCalls(world, call.scene());
        return Optional.ofNullable(calls.instances.around(WorldLookup.entity(world, call.entity())))
                .map(calls::overrides);
    }

    private InstanceOverrides overrides(LiveInstance instance) {
        PrefabLink link = instance.link();
        return new InstanceOverrides(
                Objects.toString(instance.file(scene), null),
                link.isFile() ? link.path() : null,
                HandleBits.text(instance.root()),
                link.prefab(),
                link.template().incomplete(),
                instance.isLoaded() ? new OverrideRows(world.tree(), instance).list() : List.of());
    }

    public static UndoResult revert(WorldAccess world, PrefabRevert call) {
        Chosen chosen = new PrefabCalls(world, null).choose(call.choice());
        return patch(
                world,
                chosen.isAddedEntity()
                        ? List.of(Edit.destroySubtree(HandleBits.text(chosen.entity)))
                        : chosen.instance.revert(chosen.filter));
    }

    public static UndoResult detach(WorldAccess world, PrefabDetach call) {
        return patch(
                world,
                new InstanceFinder(world)
                        .require(WorldLookup.entity(world, call.entity()))
                        .detach());
    }

    /** The first step of applying overrides to a prefab; the client takes its result. */
    public static Value.Struct extract(WorldAccess world, PrefabExtract call) {
        PrefabCalls calls = new PrefabCalls(world, call.scene());
        Chosen chosen = calls.choose(call.choice());
        List<Long> added = chosen.isAddedEntity() ? List.of(chosen.entity) : chosen.instance.added(chosen.filter);
        return ExtractedOverrides.of(calls.instances, chosen.instance, chosen.filter, added, calls.scene)
                .toValue();
    }

    private Chosen choose(OverrideChoice choice) {
        long entity = WorldLookup.entity(world, choice.entity());
        long parent = world.tree().parent(entity);
        PrefabOverride.Kind kind = choice.kind() == null ? null : PrefabOverride.Kind.of(Value.of(choice.kind()));
        boolean added = kind == PrefabOverride.Kind.ADDED_ENTITY;
        // An added entity may be an instance itself, and is then an override of the one around it.
        LiveInstance instance = instances.require(added && parent != HandleBits.NONE ? parent : entity);
        if (added && !instance.added(OverrideFilter.ALL).contains(entity)) {
            throw refusal(
                    WorldLookup.describe(world.tree(), entity) + " was not added directly under a part of an instance");
        }
        String component = choice.component();
        if (component == null && choice.path() != null) {
            throw refusal("a path needs a component");
        }
        String part = choice.part();
        if (part == null && !added && (kind != null || component != null)) {
            if (!instance.parts().contains(entity)) {
                throw refusal(WorldLookup.describe(world.tree(), entity)
                        + " was added to its instance, so it inherits nothing");
            }
            part = instance.parts().idOf(entity);
        }
        String type = component == null ? null : instance.normalizer().fullName(component);
        FieldPath path = FieldPath.parse(Objects.toString(choice.path(), ""));
        return new Chosen(entity, instance, new OverrideFilter(part, kind, type, path));
    }

    /** Makes every instance of the given files follow them. */
    public static RefreshResult refresh(WorldAccess world, PrefabRefresh call) {
        return new PrefabCalls(world, call.scene()).refresh(call);
    }

    private RefreshResult refresh(PrefabRefresh call) {
        Map<String, PrefabLink.Base> files = new HashMap<>();
        call.files().fields().forEach((source, text) -> {
            URI file = FileLinks.absolute(Value.of(source));
            files.put(key(file), read(file, text.asText()));
        });
        ExtractedOverrides applied = call.applied() == null ? null : ExtractedOverrides.of(call.applied());
        List<RefreshResult> result = new ArrayList<>();
        world.atomically(() -> {
            files.values().forEach(instances::declare);
            List<String> skipped = new ArrayList<>();
            Map<LiveInstance, PrefabLink> next = new LinkedHashMap<>();
            InstanceRootMoves moves = new InstanceRootMoves(instances);
            for (LiveInstance instance : instances.all()) {
                URI source = instance.file(scene);
                PrefabLink.Base file = source == null ? null : files.get(key(source));
                if (file == null || (applied != null && applied.adopted().containsKey(instance.root()))) {
                    continue;
                }
                if (!instance.isLoaded()) {
                    skipped.add(HandleBits.text(instance.root()));
                    continue;
                }
                next.put(instance, linkTo(instance, file));
                if (applied == null || applied.instance() != instance.root()) {
                    moves.add(instance, file.template());
                }
            }
            result.add(follow(next, moves, applied, skipped));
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

    private RefreshResult follow(
            Map<LiveInstance, PrefabLink> next,
            InstanceRootMoves moves,
            @Nullable ExtractedOverrides applied,
            List<String> skipped) {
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
            long changed = each.stream().filter(its -> !its.isEmpty()).count();
            return new RefreshResult(Stream.concat(undo.stream(), back.stream()).toList(), changed, skipped);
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

    /** Turns the entities that a prefab was just saved from into an instance of it. */
    public static LinkResult link(WorldAccess world, PrefabLinkCall call) {
        return new PrefabCalls(world, call.scene()).link(call);
    }

    private LinkResult link(PrefabLinkCall call) {
        URI file = FileLinks.absolute(Value.of(call.source()));
        List<Long> chosen = call.entities().stream()
                .map(entity -> WorldLookup.entity(world, entity))
                .toList();
        long[] members = new SaveScope(chosen, true, null, false).handles(world);
        PrefabLink.Base base = read(file, call.text());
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
                root, TypeNames.PREFAB_INSTANCE, PrefabLink.toFile(path, base).toValue()));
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
        return new LinkResult(result.undo(), instance);
    }

    private List<Edit> holderFor(long first, String name) {
        long above = world.tree().parent(first);
        String parent = above == HandleBits.NONE ? null : HandleBits.text(above);
        return List.of(
                Edit.create(HOLDER, name, parent, Value.struct().build()),
                Edit.reparent("$" + HOLDER, parent, world.tree().indexOf(first)));
    }

    /** Reads a prefab as a load would. It is migrated, and for a game it must be complete and have no likely rename. */
    private PrefabLink.Base read(URI file, String text) {
        ProblemCollector problems = new ProblemCollector(FileLinks.name(file));
        PrefabFinder finder =
                new PrefabFinder(PrefabFinder.Files.NONE, world.schema(), false).migratingBy(world.registry());
        PrefabTemplate template =
                finder.template(text.getBytes(StandardCharsets.UTF_8), LoadLimits.current(), problems);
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

    private static UndoResult patch(WorldAccess world, List<Edit> edits) {
        return new UndoResult(PatchApplier.apply(world, edits).undo());
    }

    private static EcsException refusal(String message) {
        return new EcsException(EcsException.Reason.ILLEGAL_STATE, message);
    }
}
