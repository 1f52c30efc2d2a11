package dev.espalier.editor.game.launch;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Copies the dungeon's project out of the samples, for a designer to work in. */
public final class SampleProject {
    public static final String NAME = "dungeon";

    private static final String FOLDER = "dev/espalier/samples/dungeon/";

    private SampleProject() {}

    /**
     * The copy that the editor runs the dungeon from, which is made at first use and keeps the user's edits. It is
     * named after the game's schema, so a release with other types gets a copy of its own. Blocks.
     */
    public static Path inHome() throws IOException {
        CRC32 schema = new CRC32();
        schema.update(SampleProcess.resource(FOLDER + "game.schema.json"));
        Path parent = Files.createDirectories(
                EspalierHome.directory().resolve("samples").resolve(Long.toHexString(schema.getValue())));
        Path copy = parent.resolve(NAME);
        if (!Files.exists(copy)) {
            Path partial = Files.createTempDirectory(parent, "partial");
            copyTo(partial);
            Files.move(partial, copy);
        }
        return copy;
    }

    /** The flags that start the dungeon in the project of {@link #inHome}. Blocks. */
    public static List<String> flags() throws IOException {
        return List.of("--scene", inHome().resolve("level.scene.json").toString());
    }

    /** Blocks. It replaces nothing: if one of the files is there already, it copies none. */
    public static void copyTo(Path target) throws IOException {
        URI project = SampleProcess.locate(FOLDER + "espalier.json");
        if (!project.isOpaque()) {
            copy(Objects.requireNonNull(Path.of(project).getParent()), target);
            return;
        }
        String inJar = project.getRawSchemeSpecificPart();
        try (FileSystem jar =
                FileSystems.newFileSystem(Path.of(URI.create(inJar.substring(0, inJar.lastIndexOf("!/")))))) {
            copy(jar.getPath(FOLDER), target);
        }
    }

    private static void copy(Path source, Path target) throws IOException {
        List<String> names;
        try (Stream<Path> files = Files.walk(source)) {
            names = files.filter(file ->
                            Files.isRegularFile(file) && !file.toString().endsWith(".class"))
                    .map(file -> source.relativize(file).toString())
                    .toList();
        }
        for (String name : names) {
            if (Files.exists(target.resolve(name))) {
                throw new IOException(target.resolve(name) + " is there already; choose an empty folder");
            }
        }
        for (String name : names) {
            Files.createDirectories(target.resolve(name).getParent());
            ArchiveFiles.write(target.resolve(name), Files.readAllBytes(source.resolve(name)));
        }
    }
}
