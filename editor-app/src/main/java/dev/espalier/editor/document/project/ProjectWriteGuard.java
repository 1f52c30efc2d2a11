package dev.espalier.editor.document.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps a write whose name comes from a project, and not from the user, inside that project. A project may be
 * untrusted, with paths and symbolic links that lead to the user's other files.
 */
public final class ProjectWriteGuard {

    private ProjectWriteGuard() {}

    /** Returns the file, which need not exist yet, unless it really lies outside the folder or in its {@code .git}. */
    public static Path inside(Path folder, Path file) throws IOException {
        if (!isInside(folder, file)) {
            throw new IOException(file + " was not written, because it leads out of the project, to " + real(file));
        }
        return file;
    }

    /**
     * Checks the path of a scene, a prefab or an asset. It may explicitly name a place outside the project, such as its
     * asset folder, but it may not get there through a symbolic link.
     */
    public static Path inside(Optional<Project> project, Path file) throws IOException {
        Path path = file.toAbsolutePath().normalize();
        Path folder = project.stream()
                .flatMap(it -> Stream.of(it.folder(), it.assets()))
                .filter(path::startsWith)
                .findFirst()
                .orElse(path.resolveSibling("."));
        return inside(folder, file);
    }

    public static boolean isInside(Path folder, Path file) throws IOException {
        Path top = real(folder);
        Path target = real(file);
        return target.startsWith(top) && !target.startsWith(top.resolve(".git"));
    }

    /** With every link followed, as far as the path exists. A link that leads nowhere cannot be written through. */
    private static Path real(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        if (Files.exists(absolute) || parent == null) {
            return absolute.toRealPath();
        }
        if (Files.isSymbolicLink(absolute)) {
            throw new IOException(path + " is a symbolic link that leads nowhere");
        }
        return real(parent).resolve(String.valueOf(absolute.getFileName())).normalize();
    }
}
