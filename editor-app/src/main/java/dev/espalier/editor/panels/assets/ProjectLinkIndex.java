package dev.espalier.editor.panels.assets;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.editor.document.project.Project;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An index of every link in the scenes and tilesets of an asset index. The files are read once. */
public final class ProjectLinkIndex {
    private final Map<Path, byte[]> contents = new TreeMap<>();
    private final Map<Path, String> unreadable = new TreeMap<>();
    private final List<AssetUsage> all = new ArrayList<>();

    /** @param unsaved the text of open scenes, which is used instead of their files */
    public ProjectLinkIndex(AssetIndex assetIndex, Optional<Project> owner, Map<Path, byte[]> unsaved) {
        Map<Path, Value.Struct> trees = new TreeMap<>();
        Set<Path> files = new TreeSet<>(unsaved.keySet());
        assetIndex.files().stream()
                .filter(asset -> asset.kind().holdsLinks())
                .forEach(asset -> files.add(asset.file()));
        for (Path file : files) {
            try {
                byte[] bytes = unsaved.containsKey(file) ? unsaved.get(file) : ArchiveFiles.read(file);
                contents.put(file, bytes);
                trees.put(file, new SceneTextRewriter(bytes).tree());
            } catch (IOException | UncheckedIOException | EcsException e) {
                unreadable.put(file, String.valueOf(e.getMessage()));
            }
        }
        ComponentNormalizer project;
        try (World world = ArchiveFiles.newWorld(owner.map(Project::types).orElse(List.of()))) {
            project = new ComponentNormalizer(WorldInternals.inside(world).schema());
        }
        // A scene leaves out the types that only its prefabs' components need, and may override their fields.
        ComponentNormalizer anywhere = project;
        for (Value.Struct tree : trees.values()) {
            anywhere = anywhere.or(SceneLinkFinder.typesOf(tree));
        }
        for (Map.Entry<Path, Value.Struct> scene : trees.entrySet()) {
            ComponentNormalizer own = project.or(SceneLinkFinder.typesOf(scene.getValue()));
            all.addAll(SceneLinkFinder.find(scene.getKey(), scene.getValue(), own.or(anywhere.schema()), owner));
        }
    }

    /** The links to a file, or to anything in a folder. */
    public List<AssetUsage> to(Path target) {
        return all.stream()
                .filter(usage ->
                        usage.target().filter(file -> file.startsWith(target)).isPresent())
                .toList();
    }

    /** The reason for each file that could not be searched. */
    public Map<Path, String> unreadable() {
        return Collections.unmodifiableMap(unreadable);
    }

    List<AssetUsage> all() {
        return all;
    }

    byte @Nullable [] content(Path file) {
        return contents.get(file);
    }
}
