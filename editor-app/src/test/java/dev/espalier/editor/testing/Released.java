package dev.espalier.editor.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A project and a user's folder as version 1 of each format stores them. The files are never written again: every later
 * release must open them as their tests say.
 */
public final class Released {
    private static final Path ROOT = Path.of("src/test/resources/dev/espalier/editor/released/version-1");

    private Released() {}

    /** A file of the project, for reading only. */
    public static Path project(String file) {
        return ROOT.resolve("project").resolve(file).toAbsolutePath();
    }

    /** Fills an empty folder with the user's files, and returns it. */
    public static Path home(Path folder) throws IOException {
        Path home = ROOT.resolve("home");
        try (Stream<Path> files = Files.walk(home)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, folder.resolve(home.relativize(file)));
            }
        }
        return folder;
    }
}
