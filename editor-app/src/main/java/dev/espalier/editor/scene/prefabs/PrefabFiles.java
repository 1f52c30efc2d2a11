package dev.espalier.editor.scene.prefabs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.ArchiveFileIo;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.save.SaveScope;
import dev.espalier.ecs.internal.archive.save.WorldCopy;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.InstanceParts;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverlay;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.ecs.internal.feature.prefabs.instance.ExtractedOverrides;
import dev.espalier.ecs.internal.feature.prefabs.instance.InstanceEditPlanner;
import dev.espalier.ecs.internal.feature.prefabs.instance.WorldPartSource;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * The client's side of the {@code prefab.*} methods, which reads the disk. Do not call it on a game's or the UI thread.
 */
public final class PrefabFiles {
    private PrefabFiles() {}

    /**
     * The archive that places one instance: graft it as a paste, with {@code scene} as its source. Refuses a prefab
     * that is missing or broken, or that is or contains that scene.
     */
    public static byte[] placement(Path prefab, Path scene) {
        String link = FileLinks.linkTo(ArchiveFileIo.uri(prefab), ArchiveFileIo.uri(scene));
        if (link == null) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE, "no relative path leads from " + scene + " to " + prefab);
        }
        LinkedArchiveSource source =
                LinkedArchiveSource.of(SceneFormat.instanceOf(link), ArchiveFileIo.uri(scene), prefab.toString());
        PrefabFinder finder = new PrefabFinder(source.linked(), PrefabTemplate.NO_TYPES, false);
        ProblemCollector problems = new ProblemCollector(prefab.toString());
        source.parse(LoadLimits.current(), finder, problems);
        problems.refuseErrors();
        if (finder.paths().isEmpty()) {
            throw new EcsException(EcsException.Reason.BAD_ARCHIVE, "the prefab " + prefab + " is missing");
        }
        if (finder.paths().stream()
                .anyMatch(path -> ArchiveFileIo.uri(scene.resolveSibling(path)).equals(ArchiveFileIo.uri(scene)))) {
            throw new EcsException(
                    EcsException.Reason.CYCLE,
                    "a prefab cannot contain itself: " + prefab.getFileName() + " is or contains "
                            + scene.getFileName());
        }
        return source.bundle();
    }

    /**
     * The {@code text} of a prefab with this content, which need not be written yet, with its nested prefabs inside.
     * Refuses one that would contain itself.
     */
    public static String text(Path prefab, byte[] content) {
        URI uri = ArchiveFileIo.uri(prefab);
        LinkedArchiveSource source = LinkedArchiveSource.of(content, uri, prefab.toString());
        byte[] bundle = source.withLinked((path, limits) ->
                        ArchiveFileIo.uri(prefab.resolveSibling(path)).equals(uri)
                                ? content
                                : source.linked().read(path, limits))
                .bundle();
        return SceneFormat.text(bundle, prefab.toString());
    }

    /** Refuses content with which a scene would contain itself, and so could not be opened again. */
    public static void refuseCycle(Path scene, byte[] content) {
        if (!PackFormat.matches(content) && new String(content, StandardCharsets.ISO_8859_1).contains("\"prefab\":")) {
            try {
                var unused = text(scene, content);
            } catch (EcsException e) {
                if (e.reason() == EcsException.Reason.CYCLE) {
                    throw e;
                }
            }
        }
    }

    /**
     * The new content of a prefab's file, given what {@code prefab.extract} gave. Writes nothing.
     *
     * @param file the prefab
     */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    public record Applied(Path file, byte[] content) {}

    /** Computes a prefab's file with the overrides that {@code prefab.extract} gave. Refuses if one has no place. */
    public static Applied applied(Value extracted) {
        ExtractedOverrides extract = ExtractedOverrides.of(extracted);
        if (!"file".equals(extract.file().getScheme())) {
            throw new EcsException(
                    EcsException.Reason.READ_ONLY, extract.file() + " is not a file that can be written");
        }
        Path file = Path.of(extract.file());
        ArchiveFiles.Opened opened = ArchiveFiles.open(ArchiveFiles.read(file), extract.file(), file.toString());
        for (ArchiveProblem problem : opened.problems()) {
            if (problem.isLoss()) {
                throw new EcsException(EcsException.Reason.BAD_ARCHIVE, problem + "; fix the prefab first");
            }
        }
        WorldAccess world = WorldInternals.inside(opened.world());
        // A type that the file leaves untyped stays so, or its other entities would change too.
        ComponentNormalizer own = new ComponentNormalizer(world.schema());
        world.declare(own.lacking(extract.types()).stream()
                .filter(type ->
                        own.find(type.shortName()) == null || TypeNames.isStandard(own.fullName(type.shortName())))
                .toList());
        edit(world, extract);
        byte[] content = new WorldCopy(world, new SaveScope(null, true, null, false))
                .encode(SceneFormat.NAME, extract.file())
                .bytes();
        var unused = text(file, content);
        return new Applied(file, content);
    }

    private static void edit(WorldAccess world, ExtractedOverrides extract) {
        Map<Long, String> ids = new HashMap<>();
        List<PrefabNode> outline = new ArrayList<>();
        for (long entity : WorldLookup.subtrees(world.tree(), HandleBits.NONE)) {
            String id = Objects.requireNonNull(world.entities().origin(entity)).id();
            ids.put(entity, id);
            outline.add(new PrefabNode(id, ids.get(world.tree().parent(entity)), null, Map.of()));
        }
        PrefabTemplate template = PrefabTemplate.ofFile(outline, PrefabTemplate.NO_TYPES, false);
        WorldPartSource source = new WorldPartSource(world, ids);
        InstanceParts parts = InstanceParts.of(
                source, template.holder() ? HandleBits.NONE : source.children(HandleBits.NONE)[0], template);
        ComponentNormalizer normalizer = new ComponentNormalizer(world.schema());
        InstanceParts.State state = parts.read(normalizer, parts.keys(source::exists));
        List<PrefabOverride> changes = extract.changes().stream()
                .map(change -> normalized(change, normalizer))
                .toList();
        PrefabOverlay target = new PrefabOverlay(normalizer, new LinkedHashMap<>(state.nodes()), false, changes);
        if (!target.unused().isEmpty()) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    FileLinks.name(extract.file()) + " has no place for an override of "
                            + Value.of(target.unused().get(0).part())
                            + "; refresh the instance, or revert that override");
        }
        InstanceEditPlanner reshape = new InstanceEditPlanner(normalizer, parts.entities(), state, target, false);
        Map<String, String> created = PatchApplier.apply(world, reshape.edits()).created();
        EntityOrigin.Load load = new EntityOrigin.Load("", extract.file());
        reshape.created()
                .forEach((id, label) -> world.entities()
                        .setOrigin(
                                HandleBits.parse(Objects.requireNonNull(created.get(label))),
                                new EntityOrigin(load, id, Value.struct().build())));
    }

    private static PrefabOverride normalized(PrefabOverride change, ComponentNormalizer normalizer) {
        UnaryOperator<String> names = type -> normalizer.find(type) != null
                ? normalizer.fullName(type)
                : normalizer.fullName(type.substring(type.lastIndexOf('.') + 1));
        if (change.kind() != PrefabOverride.Kind.ADDED_ENTITY) {
            return change.component().isEmpty() ? change : change.withComponent(names.apply(change.component()));
        }
        PrefabNode node = PrefabNode.of(change.value());
        Map<String, Value> components = new HashMap<>();
        node.components().forEach((type, value) -> components.put(names.apply(type), value));
        return change.withValue(node.with(components).toValue());
    }
}
