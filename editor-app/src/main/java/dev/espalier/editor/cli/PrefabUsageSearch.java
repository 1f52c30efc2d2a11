package dev.espalier.editor.cli;

import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.AssetIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the scenes that may have instances of some files. */
final class PrefabUsageSearch {

    private PrefabUsageSearch() {}

    /** Searches each file's project, or else its repository, or else a few levels down from its folder's parent. */
    static Set<Path> around(Collection<Path> files) throws IOException {
        Set<Path> scenes = new TreeSet<>();
        Set<Path> searched = new HashSet<>();
        for (Path file : files) {
            Path folder =
                    Objects.requireNonNull(file.toAbsolutePath().normalize().getParent());
            Optional<Path> top = ProjectFiles.locate(folder)
                    .map(Path::getParent)
                    .or(() -> Stream.iterate(folder, Objects::nonNull, Path::getParent)
                            .filter(at -> Files.exists(at.resolve(".git")))
                            .findFirst());
            if (top.isPresent() && searched.add(top.get())) {
                add(AssetIndex.matching(top.get(), found -> AssetFile.Kind.of(found) == AssetFile.Kind.SCENE), scenes);
            } else if (top.isEmpty() && searched.add(folder)) {
                add(AssetIndex.in(folder), scenes);
                add(AssetIndex.in(Objects.requireNonNullElse(folder.getParent(), folder)), scenes);
            }
        }
        return scenes;
    }

    private static void add(AssetIndex assetIndex, Set<Path> scenes) {
        assetIndex.files().stream()
                .filter(asset -> asset.kind() == AssetFile.Kind.SCENE)
                .forEach(asset -> scenes.add(asset.file()));
    }
}
