package dev.espalier.editor.panels.assets;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.reflect.internal.io.DecodedText;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Follows the prefab paths and asset paths of a scene and of its prefabs. Blocks on the disk. */
public final class TransitiveLinkSearch {
    private TransitiveLinkSearch() {}

    /** Whether the text of a scene at {@code holder} leads to an existing file, directly or through prefabs. */
    public static boolean reaches(Path holder, byte[] scene, Path file) throws IOException {
        // A large snapshot with no such link is not worth parsing.
        String text = new String(scene, DecodedText.charsetOf(scene));
        if (!text.contains("\"prefab\"") && !text.contains(".json\"")) {
            return false;
        }
        ComponentNormalizer standard;
        try (World world = ArchiveFiles.newWorld()) {
            standard = new ComponentNormalizer(WorldInternals.inside(world).schema());
        }
        Set<Path> followed = new HashSet<>();
        Deque<AssetUsage> links = new ArrayDeque<>(linksOf(holder.toAbsolutePath(), scene, standard));
        while (!links.isEmpty()) {
            AssetUsage link = links.remove();
            Path target = link.target().filter(Files::isRegularFile).orElse(null);
            if (target != null && Files.isSameFile(target, file)) {
                return true;
            }
            if (target != null && link.component().isEmpty() && followed.add(target.toRealPath())) {
                try {
                    links.addAll(linksOf(target, ArchiveFiles.read(target), standard));
                } catch (IOException | UncheckedIOException | EcsException broken) {
                    // An unreadable prefab has no links to follow, and loading has already reported it.
                }
            }
        }
        return false;
    }

    private static List<AssetUsage> linksOf(Path file, byte[] scene, ComponentNormalizer standard) throws IOException {
        Value.Struct tree = new SceneTextRewriter(scene).tree();
        return SceneLinkFinder.find(file, tree, standard.or(SceneLinkFinder.typesOf(tree)), Optional.empty());
    }
}
