package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.PackResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabFileRow;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabList;
import dev.espalier.editor.scene.DefinitionFiles;
import dev.espalier.editor.scene.LdtkLevelSplitter;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.editor.scene.importing.MapDefinitions;
import dev.espalier.editor.scene.tiled.TiledSaveNote;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "convert", description = "Converts between .scene.json, .pack, .tmx and .tmj, and from LDtk.")
final class ConvertCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "IN", description = "A scene, a pack, a Tiled map or an LDtk project.")
    String in = "";

    @Parameters(
            index = "1",
            paramLabel = "OUT",
            description = "Its name chooses the format. A folder takes a scene for each LDtk level.")
    String to = "";

    @Option(names = "--json", description = "Print {format, version, entities, pools, warnings}.")
    boolean json;

    @Option(names = "--flatten", description = "Write prefab instances as plain entities.")
    boolean flatten;

    @Option(
            names = "--definitions",
            description =
                    "Also write a map's entity definitions, classes and templates as the project's types and prefabs.")
    boolean definitions;

    @Option(
            names = "--force",
            description = {OutputFileGuard.FORCE_HELP, "Also flattens an instance whose prefab is missing."})
    boolean force;

    @Option(names = "--level", paramLabel = "NAME", description = "For a Tiled map: write only this level of IN.")
    @Nullable
    String level;

    @Option(names = "--strict", description = "For a Tiled map: write nothing if anything would be left out.")
    boolean strict;

    @Override
    int run() throws IOException {
        Path target = path(to);
        if (to.endsWith("/") || Files.isDirectory(target)) {
            return splitInto(target);
        }
        OutputFileGuard guard = new OutputFileGuard(target, force);
        if (TiledMapFile.isNamedSo(target)) {
            guard.check(OutputFileGuard.Kind.TILED_MAP, List.of(path(in)));
            return writeMap(target);
        }
        if (level != null || strict) {
            throw new CommandFailedException(
                    "--level and --strict are for writing a Tiled map; end OUT in .tmx or .tmj");
        }
        guard.check(OutputFileGuard.Kind.ARCHIVE, List.of(path(in)));
        LevelImporter.Read read = LevelImporter.readFor(path(in), target);
        if (definitions && !read.isImported()) {
            throw new CommandFailedException(in + " is not a Tiled map or an LDtk project, so it has no definitions");
        }
        ArchiveFiles.Opened opened = read.open(path(in).toString(), List.of());
        List<String> warnings = new ArrayList<>();
        opened.problems().forEach(problem -> warnings.add(problem.toString()));

        try (WorldClient client = FileClient.of(opened.world())) {
            if (flatten && !force) {
                refuseMissingPrefabs(client);
            }
            String uri = CommandSupport.uri(target).toString();
            PackResult packed = client.call(
                            new WorldPack(ArchiveFiles.formatFor(target), null, null, false, uri, flatten))
                    .join();
            guard.checkUnused(
                    path(in),
                    () -> client.call(new WorldPack(
                                    "scene",
                                    null,
                                    false,
                                    CommandSupport.uri(path(in)).toString()))
                            .join()
                            .bytes());
            warnings.addAll(packed.warnings());
            MapDefinitions defined = definitions ? DefinitionFiles.read(path(in)) : null;
            warnings.addAll(defined == null ? List.of() : defined.warnings());
            warn(warnings);
            ArchiveFiles.write(target, packed.bytes());
            String added = defined == null
                    ? ""
                    : ". "
                            + DefinitionFiles.write(
                                            defined, target.toAbsolutePath().resolveSibling(""))
                                    .summary();
            if (json) {
                Value listed = Value.items(warnings.stream().map(Value::of).toList());
                out().println(InfoCommand.toJson(ArchiveFiles.info(ArchiveFiles.readWithPrefabs(target), to))
                        .with("warnings", listed));
            } else {
                out().println("Wrote " + entities(packed.entities()) + " to " + to + added);
            }
        }
        return ExitCode.OK;
    }

    private int writeMap(Path target) {
        if (definitions) {
            throw new CommandFailedException("--definitions is for writing a scene, and " + to + " is a Tiled map");
        }
        LevelImporter.Read read = LevelImporter.read(path(in));
        ArchiveFiles.Opened opened = read.open(path(in).toString(), List.of());
        TiledMapFile.Save save = read.isTiledMap() && level == null
                ? TiledMapFile.of(read, ArchiveFiles.read(path(in))).save(opened.world(), target)
                : TiledMapFile.export(opened.world(), target, level);
        try (WorldClient client = FileClient.of(opened.world())) {
            if (!force) {
                refuseMissingPrefabs(client);
            }
        }
        List<String> warnings = new ArrayList<>();
        opened.problems().forEach(problem -> warnings.add(problem.toString()));
        warnings.addAll(TiledSaveNote.lines(save.notes()));
        warn(warnings);
        if (strict && !save.newLosses().isEmpty()) {
            throw new CommandFailedException(to + " was not written, since it would lack: "
                    + String.join("; ", TiledSaveNote.lines(save.newLosses())));
        }
        save.write();
        if (json) {
            out().println(InfoCommand.toJson(
                            ArchiveFiles.info(LevelImporter.read(target).archive(), to))
                    .with("format", Value.of(TiledMapFile.FORMAT))
                    .with(
                            "warnings",
                            Value.items(warnings.stream().map(Value::of).toList())));
        } else {
            out().println("Wrote " + to);
        }
        return ExitCode.OK;
    }

    private int splitInto(Path folder) throws IOException {
        if (level != null || strict) {
            throw new CommandFailedException(
                    "--level and --strict are for writing a Tiled map, and " + to + " is a folder");
        }
        LdtkLevelSplitter.Split split = LdtkLevelSplitter.split(path(in), folder);
        MapDefinitions defined = definitions ? DefinitionFiles.read(path(in)) : null;
        List<String> warnings = new ArrayList<>(defined == null ? List.of() : defined.warnings());
        split.warnings().forEach(problem -> warnings.add(problem.toString()));
        warn(warnings);
        split.write(force);
        String added = defined == null
                ? ""
                : ". " + DefinitionFiles.write(defined, folder.toAbsolutePath()).summary();
        if (json) {
            out().println(Value.struct()
                    .put(
                            "files",
                            Value.items(split.files().keySet().stream()
                                    .map(file -> Value.of(file.toString()))
                                    .toList()))
                    .put(
                            "warnings",
                            Value.items(warnings.stream().map(Value::of).toList()))
                    .build());
        } else {
            out().println("Wrote " + DisplayText.count(split.levels().size(), "level", "levels") + " to " + to + added);
        }
        return ExitCode.OK;
    }

    private void refuseMissingPrefabs(WorldClient client) {
        for (PrefabFileRow row : client.call(new PrefabList(null)).join()) {
            if (row.missing()) {
                throw new CommandFailedException(
                        in + ": the prefab " + row.path()
                                + ", or one in it, is missing or cannot be used, so its instances would lose their content and overrides; restore it, or add --force");
            }
        }
    }
}
