package dev.espalier.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.testing.ChildJvm;
import dev.espalier.editor.testing.ChurningGame;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.SchemaFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** The commands and the editor's small files, on a disk that takes no more bytes. */
class FullDiskTest {
    private static final String SCENE = """
        {"format": "espalier.scene", "version": 1, "entities": [{"id": "a", "name": "A"}]}
        """;

    /** Apart from the first, these write only streams, locks, scratch files, journals and notes to other processes. */
    private static final Set<String> DIRECT_WRITERS = Set.of(
            "AtomicFile",
            "AgentAttacher",
            "ConsoleOutputStream",
            "AttachRequest",
            "GitClient",
            "RecordingJournal",
            "RecoveryFolder",
            "ExportRowSpool",
            "RunningWorlds",
            "SchemaExportMain");

    @TempDir
    Path folder;

    /** Tries each writer, and prints how it fared. */
    static final class Writers {
        private Writers() {}

        public static void main(String[] args) {
            Path folder = Path.of(args[0]);
            Path scene = folder.resolve("a.scene.json");
            Path pack = folder.resolve("a.pack");
            Path schema = folder.resolve("schema.json");
            run("fmt", scene);
            run("migrate", "--schema", schema, scene);
            run("merge", scene, scene, scene);
            run("convert", scene, pack);
            run("pack", "--url", args[1], pack);
            run("schema", "--url", args[1], "-o", schema);
            attempt("schema file", () -> SchemaFiles.write(Schema.of(List.of()), schema));
            attempt("settings", () -> EditorSettings.load(folder).store().join());
            attempt("project", () -> ProjectFiles.update(folder.resolve("espalier.json"), settings -> settings));
            System.out.println("done");
        }

        private static void run(Object... words) {
            StringWriter err = new StringWriter();
            String[] args = Arrays.stream(words).map(String::valueOf).toArray(String[]::new);
            int code = Main.execute(new PrintWriter(new StringWriter()), new PrintWriter(err), args);
            System.out.println(
                    words[0] + " exits " + code + ": " + err.toString().strip());
        }

        private static void attempt(String what, Executable write) {
            try {
                write.execute();
            } catch (Throwable e) {
                System.out.println(what + " throws: " + Main.explain(e));
            }
        }
    }

    @Test
    void eachWriterSaysThatItFailedAndLeavesTheOldFile(@TempDir Path home) throws Exception {
        Files.writeString(folder.resolve("a.scene.json"), SCENE);
        Archives.pack(new World(), folder.resolve("a.pack"));
        Files.writeString(folder.resolve("editor.properties"), "theme=light");
        Files.writeString(folder.resolve("schema.json"), SchemaFiles.text(Schema.of(List.of())));
        Map<Path, String> before = contents();

        try (ChildJvm game = ChurningGame.start(home);
                ChildJvm writers = ChildJvm.withSmallDisk(
                        0, ChildJvm.java(home, List.of(), Writers.class, folder, game.ask("url")))) {
            writers.await("done");

            assertThat(writers.output().lines().filter(line -> !line.equals("done")))
                    .hasSize(9)
                    .allMatch(line -> line.matches(".* (exits 1|throws): .*cannot write \\Q" + folder + "\\E.*: .+"));
        }
        assertThat(contents()).isEqualTo(before);
    }

    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                contents.put(file, HexFormat.of().formatHex(Files.readAllBytes(file)));
            }
        }
        return contents;
    }

    /** What this class and {@code CrashTest} show of some writers then holds for recordings, CSV and the rest. */
    @Test
    void noOtherClassWritesAFileByItself() throws IOException {
        Pattern writes = Pattern.compile(
                "\\bFiles\\.(write|writeString|newOutputStream|newBufferedWriter|newByteChannel|copy)\\("
                        + "|FileOutputStream|FileWriter|RandomAccessFile|StandardOpenOption\\.WRITE|ImageIO\\.write");
        Set<String> writers = new TreeSet<>();
        for (String module : List.of("reflection", "ecs-runtime", "inspector-agent", "editor-app")) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src", "main", "java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    if (writes.matcher(Files.readString(file)).find()) {
                        writers.add(file.getFileName().toString().replace(".java", ""));
                    }
                }
            }
        }
        assertThat(writers)
                .as("write through ArchiveFiles.write")
                .contains("AtomicFile")
                .isSubsetOf(DIRECT_WRITERS);
    }
}
