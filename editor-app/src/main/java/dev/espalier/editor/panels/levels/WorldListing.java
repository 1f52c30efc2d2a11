package dev.espalier.editor.panels.levels;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.editor.document.levels.ProjectLevels;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.panels.assets.AssetIndex;
import dev.espalier.editor.scene.tiled.TiledWorldFile;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The level files around one document, as they were when the disk was read.
 *
 * @param worlds every world file that could be shown instead
 * @param world the one that is shown, which may have no file yet; null for a new scene outside a project
 * @param levels those that the world lists, and then those that no world does
 * @param stamps of every file and folder that the listing depends on
 * @param problem why a world file cannot be read, or the empty text
 */
record WorldListing(
        List<Path> worlds,
        @Nullable TiledWorldFile world,
        List<Path> levels,
        List<Path> templates,
        Map<Path, FileStamp> stamps,
        String problem) {
    static final WorldListing NONE = new WorldListing(List.of(), null, List.of(), List.of(), Map.of(), "");

    private static final String USUAL_NAME = "levels" + TiledWorldFile.ENDING;

    /**
     * Blocks on the disk. It shows the chosen world, or else one that lists the document's own file, or else the first.
     *
     * @param folder where the document is, or would be saved
     */
    static WorldListing read(Optional<Project> project, Path folder, @Nullable Path own, @Nullable Path chosen)
            throws IOException {
        Map<Path, FileStamp> stamps = new HashMap<>();
        Path top = project.map(Project::folder).orElse(folder);
        Set<Path> found = new TreeSet<>();
        Set<Path> loose = new TreeSet<>();
        if (project.isPresent()) {
            AssetIndex index =
                    AssetIndex.matching(top, file -> TiledWorldFile.matches(file) || (isLevel(file) && isMap(file)));
            index.stamps().forEach(stamp -> stamps.put(stamp.file(), stamp));
            index.files().forEach(it -> (TiledWorldFile.matches(it.file()) ? found : loose).add(it.file()));
            loose.removeIf(map -> !ProjectLevels.isLevel(project.get(), map));
            loose.addAll(ProjectLevels.of(project.get()));
        } else {
            loose.addAll(filesIn(folder, WorldListing::isLevel, stamps));
            found.addAll(filesIn(folder, TiledWorldFile::matches, stamps));
        }
        // Tiled's users often keep a world beside the folder of its maps.
        List<Path> above = project.isPresent() || own == null
                ? List.of()
                : filesIn(folder.resolve("..").normalize(), TiledWorldFile::matches, new HashMap<>());
        Map<Path, TiledWorldFile> worlds = new TreeMap<>();
        String problem = "";
        for (Path file : Stream.of(found.stream(), above.stream(), Stream.ofNullable(chosen))
                .flatMap(files -> files)
                .distinct()
                .toList()) {
            boolean near = found.contains(file) || file.equals(chosen);
            stamps.put(file, FileStamp.of(file));
            try {
                TiledWorldFile read = TiledWorldFile.read(file);
                if (near || lists(read, own)) {
                    worlds.put(file, read);
                }
            } catch (IOException | UncheckedIOException | EcsException broken) {
                if (near && Files.exists(file)) {
                    worlds.put(file, TiledWorldFile.empty(file));
                    problem = UserFeedback.describe(broken);
                }
            }
        }
        TiledWorldFile world = Stream.of(
                        worlds.values().stream().filter(it -> it.file().equals(chosen)),
                        worlds.values().stream().filter(it -> lists(it, own)),
                        worlds.values().stream())
                .flatMap(candidates -> candidates)
                .findFirst()
                .orElseGet(() -> TiledWorldFile.empty(top.resolve(USUAL_NAME)));
        stamps.computeIfAbsent(world.file(), FileStamp::of);
        Path templateFolder = top.resolve(ProjectLevels.TEMPLATE_FOLDER);
        worlds.values().forEach(any -> any.entries().forEach(entry -> loose.remove(entry.level())));
        List<Path> levels = Stream.concat(world.entries().stream().map(TiledWorldFile.Entry::level), loose.stream())
                .toList();
        levels.forEach(file -> stamps.put(file, FileStamp.of(file)));
        List<Path> templates = filesIn(templateFolder, WorldListing::isLevel, stamps);
        return new WorldListing(List.copyOf(worlds.keySet()), world, levels, templates, stamps, problem);
    }

    private static boolean lists(TiledWorldFile world, @Nullable Path level) {
        return level != null && world.entryOf(level).isPresent();
    }

    private static boolean isLevel(Path file) {
        return String.valueOf(file.getFileName()).matches("(?i)[^.].*\\.(scene\\.json|tmx|tmj)");
    }

    /** Whether a level file is a Tiled map, which has its own space whatever the project's y axis. */
    static boolean isMap(Path file) {
        return !String.valueOf(file.getFileName()).matches("(?i).*\\.(scene\\.json|pack)");
    }

    private static List<Path> filesIn(Path folder, Predicate<Path> wanted, Map<Path, FileStamp> stamps)
            throws IOException {
        stamps.put(folder, FileStamp.of(folder));
        if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(wanted).filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** Whether the world's file is another than was read. Blocks on the disk. */
    boolean hasWorldChanged() {
        return world != null && !FileStamp.of(world.file()).equals(stamps.get(world.file()));
    }
}
