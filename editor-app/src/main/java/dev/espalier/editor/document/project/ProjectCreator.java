package dev.espalier.editor.document.project;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a project from a folder and its art. It blocks on the disk. */
public final class ProjectCreator {
    private static final String ART_FOLDER = "art";
    private static final Pattern ART = Pattern.compile("(?i).*\\.(png|jpe?g|gif|bmp|atlas|tsx|tsj|tileset\\.json)");
    private static final int MAX_DEPTH = 8;
    private static final int MAX_VISITED = 20_000;

    private ProjectCreator() {}

    /**
     * Makes the folder if need be, and keeps a project that is there. Art from elsewhere, which is a folder or one
     * image, is copied in. Nothing is replaced: if a name is taken by another file, nothing is written.
     */
    public static Project create(Path folder, @Nullable Path art) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new IOException(folder + " is a file, not a folder");
        }
        if (art != null && !Files.exists(art)) {
            throw new IOException("there is nothing at " + art);
        }
        Path root = Files.exists(folder)
                ? folder.toRealPath()
                : folder.toAbsolutePath().normalize();
        Path file = root.resolve(Project.FILE_NAME);
        Path source = art == null ? root : art.toRealPath();
        Map<Path, Path> copies = source.startsWith(root)
                ? Map.of()
                : copies(source, ProjectFiles.read(file).assets().resolve(ART_FOLDER));
        Files.createDirectories(root);
        boolean ownAssets =
                !Files.exists(file) && source.startsWith(root) && !source.equals(root) && Files.isDirectory(source);
        ProjectFiles.update(
                file,
                it -> ownAssets
                        ? it.with(
                                "assets",
                                Value.of(root.relativize(source).toString().replace('\\', '/')))
                        : it);
        for (Map.Entry<Path, Path> copy : copies.entrySet()) {
            Files.createDirectories(
                    ProjectWriteGuard.inside(root, copy.getValue()).getParent());
            ArchiveFiles.write(copy.getValue(), Files.readAllBytes(copy.getKey()));
        }
        return ProjectFiles.read(file.toRealPath());
    }

    /** Where each file of art goes, except those that are there already. */
    private static Map<Path, Path> copies(Path source, Path target) throws IOException {
        List<Path> visited;
        try (Stream<Path> files = Files.walk(source, MAX_DEPTH)) {
            visited = files.limit(MAX_VISITED + 1).toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        if (visited.size() > MAX_VISITED) {
            throw new IOException(String.format(
                    Locale.ROOT,
                    "%s has more than %,d files; choose the folder that holds just the art",
                    source,
                    MAX_VISITED));
        }
        List<Path> art = visited.stream()
                .filter(it -> ART.matcher(it.toString()).matches() && Files.isRegularFile(it))
                .toList();
        if (art.isEmpty()) {
            throw new IOException(source + " has no PNG, JPEG, GIF or BMP image");
        }
        Path base = Files.isDirectory(source) ? source : Objects.requireNonNull(source.getParent());
        Map<Path, Path> copies = new LinkedHashMap<>();
        for (Path each : art) {
            Path to = target.resolve(base.relativize(each));
            if (!Files.exists(to)) {
                copies.put(each, to);
            } else if (Files.mismatch(each, to) >= 0) {
                throw new IOException(to + " is there already, and differs from " + each);
            }
        }
        return copies;
    }
}
