package dev.espalier.editor.document.levels;

import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.AssetIndex;
import dev.espalier.editor.scene.TiledMapFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Lists a project's level files, sorted by path. It blocks on the disk. */
public final class ProjectLevels {
    /** The folder, directly in a project's, of the scenes that new levels start from. */
    public static final String TEMPLATE_FOLDER = "templates";

    private ProjectLevels() {}

    /** The scenes that are neither prefabs nor templates. */
    public static List<Path> of(Project project) throws IOException {
        return withPrefabs(project).stream()
                .filter(file -> isLevel(project, file))
                .toList();
    }

    /** The levels, and the Tiled maps that are no templates. */
    public static List<Path> withMaps(Project project) throws IOException {
        Stream<Path> maps = AssetIndex.matching(project.folder(), TiledMapFile::isNamedSo).files().stream()
                .map(AssetFile::file);
        return Stream.concat(of(project).stream(), maps.filter(map -> isLevel(project, map)))
                .sorted()
                .toList();
    }

    /** Every scene. */
    public static List<Path> withPrefabs(Project project) throws IOException {
        AssetIndex index = AssetIndex.of(project);
        if (!index.complete()) {
            throw new IOException("the project has too many files to search them all");
        }
        return index.files().stream()
                .filter(file -> file.kind() == AssetFile.Kind.SCENE)
                .map(AssetFile::file)
                .toList();
    }

    public static boolean isLevel(Project project, Path scene) {
        return !AssetFile.isAmongPrefabs(project.folder(), scene)
                && !scene.startsWith(project.folder().resolve(TEMPLATE_FOLDER));
    }
}
