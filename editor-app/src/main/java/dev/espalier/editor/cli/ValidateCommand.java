package dev.espalier.editor.cli;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.rules.WorldTiling;
import dev.espalier.editor.document.levels.LevelLinkValidator;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.importing.SheetTiles;
import dev.espalier.reflect.schema.Schema;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "validate", description = "Lists every problem in files, each with its place.")
final class ValidateCommand extends BaseCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "A scene, a pack, a recording, a Tiled map or an LDtk project.")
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
        LevelLinkValidator links = new LevelLinkValidator(schema);
        int failed = 0;
        for (Path file : files) {
            List<?> problems = problems(file, schema, links);
            problems.forEach(err()::println);
            if (problems.isEmpty()) {
                out().println(file + ": ok");
            } else {
                failed++;
            }
        }
        return failed == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static List<String> tilingProblems(Path file, byte[] bytes) {
        // Most files have no rules, and need not be loaded again.
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        if (!text.contains(LayerCells.AUTO_TILES) && !text.contains(LayerCells.TILE_RULES)) {
            return List.of();
        }
        try (World world = ArchiveFiles.open(bytes, CommandSupport.uri(file), file.toString())
                .world()) {
            return !WorldTiling.canRead(world)
                    ? List.of()
                    : new WorldTiling(world, WorldTiling.LOCAL_FILES)
                            .problems(new SheetTiles()::has).stream()
                                    .map(problem -> file + ": " + problem)
                                    .toList();
        }
    }

    /** An unreadable file is listed as a problem, and the remaining files are still checked. */
    private static List<?> problems(Path file, @Nullable Schema schema, LevelLinkValidator links) {
        try {
            byte[] bytes = ArchiveFiles.readWithPrefabs(file);
            String name = file.toString();
            if (!RecordingFile.matches(bytes)) {
                LevelImporter.Read level = LevelImporter.read(file, bytes);
                if (level.isImported()) {
                    ArchiveFiles.Opened map = level.open(name, schema == null ? List.of() : schema.types());
                    map.world().close();
                    return map.problems();
                }
                List<?> problems = ArchiveFiles.validate(bytes, name, schema);
                return problems.isEmpty()
                        ? Stream.concat(links.problems(file, bytes).stream(), tilingProblems(file, bytes).stream())
                                .toList()
                        : problems;
            }
            RecordingFile.validate(RecordingFile.read(bytes, name), name);
            return List.of();
        } catch (UncheckedIOException | EcsException e) {
            return List.of(Main.explain(e));
        }
    }
}
