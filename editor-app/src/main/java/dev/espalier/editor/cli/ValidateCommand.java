package dev.espalier.editor.cli;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.reflect.schema.Schema;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "validate", description = "Lists every problem in files, each with its place.")
final class ValidateCommand extends BaseCommand {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A scene, a pack or a recording.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--schema",
            paramLabel = "FILE",
            description = "Check against these types, as 'espalier schema' exports them.")
    @Nullable
    Path schemaFile;

    @Override
    int run() {
        Schema schema = schemaFile == null ? null : CommandSupport.schema(schemaFile);
        int failed = 0;
        for (Path file : files) {
            List<?> problems = problems(file, schema);
            problems.forEach(err()::println);
            if (problems.isEmpty()) {
                out().println(file + ": ok");
            } else {
                failed++;
            }
        }
        return failed == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    /** An unreadable file is listed as a problem, and the remaining files are still checked. */
    private static List<?> problems(Path file, @Nullable Schema schema) {
        try {
            byte[] bytes = ArchiveFiles.readWithPrefabs(file);
            String name = file.toString();
            if (!RecordingFile.matches(bytes)) {
                return ArchiveFiles.validate(bytes, name, schema);
            }
            RecordingFile.validate(RecordingFile.read(bytes, name), name);
            return List.of();
        } catch (UncheckedIOException | EcsException e) {
            return List.of(Main.explain(e));
        }
    }
}
