package dev.espalier.editor.cli;

import dev.espalier.editor.assets.Asset;
import dev.espalier.editor.assets.Shelf;
import dev.espalier.editor.project.ProjectFiles;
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
final class PrefabUsers {

    private PrefabUsers() {}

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
                add(Shelf.matching(top.get(), found -> Asset.Kind.of(found) == Asset.Kind.SCENE), scenes);
            } else if (top.isEmpty() && searched.add(folder)) {
                add(Shelf.in(folder), scenes);
                add(Shelf.in(Objects.requireNonNullElse(folder.getParent(), folder)), scenes);
            }
        }
        return scenes;
    }

    private static void add(Shelf shelf, Set<Path> scenes) {
        shelf.files().stream()
                .filter(asset -> asset.kind() == Asset.Kind.SCENE)
                .forEach(asset -> scenes.add(asset.file()));
    }
}
