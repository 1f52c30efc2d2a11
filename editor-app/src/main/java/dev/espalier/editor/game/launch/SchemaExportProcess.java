package dev.espalier.editor.game.launch;

import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.SchemaFiles;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Describes a game's classes in a JVM of their own, so that none of their code runs in this one. */
public final class SchemaExportProcess {
    private static final int TIMEOUT_SECONDS = 120;

    private SchemaExportProcess() {}

    /** Blocks. Passes on what that JVM printed, such as the classes that it had to skip. */
    public static Schema export(String classPath, List<String> packages, Consumer<String> said)
            throws IOException, InterruptedException {
        Path result = Files.createTempFile("espalier-schema", ".json");
        Path log = Files.createTempFile("espalier-schema", ".log");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.awt.headless=true",
                "-cp",
                System.getProperty("java.class.path") + File.pathSeparator + classPath,
                SchemaExportMain.class.getName(),
                result.toString(),
                classPath));
        command.addAll(packages);
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            process.getOutputStream().close();
            boolean ended = process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS);
            String text = new String(Files.readAllBytes(log), StandardCharsets.UTF_8).strip();
            if (!ended) {
                throw new IOException("the classes were not read within " + TIMEOUT_SECONDS
                        + " seconds; a constructor may be waiting for something, so name a narrower --package");
            }
            if (process.exitValue() != 0 || Files.size(result) == 0) {
                throw new IOException(
                        text.isEmpty()
                                ? "one of the game's classes ended the JVM that read them; name a narrower --package"
                                : text);
            }
            text.lines().forEach(said);
            return SchemaFiles.read(result);
        } finally {
            process.destroyForcibly().waitFor();
            Files.deleteIfExists(result);
            Files.deleteIfExists(log);
        }
    }
}
