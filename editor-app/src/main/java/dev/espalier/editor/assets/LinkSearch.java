package dev.espalier.editor.assets;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.prefab.Dialect;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Follows the prefab paths and asset paths of a scene and of its prefabs. Blocks on the disk. */
public final class LinkSearch {
    private LinkSearch() {}

    /** Whether the text of a scene at {@code holder} leads to an existing file, directly or through prefabs. */
    public static boolean reaches(Path holder, byte[] scene, Path file) throws IOException {
        // A large snapshot with no such link is not worth parsing.
        String text = new String(scene, StandardCharsets.ISO_8859_1);
        if (!text.contains("\"prefab\"") && !text.contains(".json\"")) {
            return false;
        }
        Dialect standard;
        try (World world = ArchiveFiles.newWorld()) {
            standard = new Dialect(LocalWorld.of(world).schema());
        }
        Set<Path> followed = new HashSet<>();
        Deque<Usage> links = new ArrayDeque<>(linksOf(holder.toAbsolutePath(), scene, standard));
        while (!links.isEmpty()) {
            Usage link = links.remove();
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

    private static List<Usage> linksOf(Path file, byte[] scene, Dialect standard) throws IOException {
        Value.Struct tree = new SceneSource(scene).tree();
        return LinkFinder.find(file, tree, standard.or(LinkFinder.typesOf(tree)), Optional.empty());
    }
}
