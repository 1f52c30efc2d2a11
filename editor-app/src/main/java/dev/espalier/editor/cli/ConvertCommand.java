package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.RpcRequest;
import dev.espalier.inspector.internal.client.RpcRequests;
import dev.espalier.inspector.internal.client.RpcResults.Packed;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "convert", description = "Converts between .scene.json and .pack, and from Tiled and LDtk.")
final class ConvertCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "IN", description = "A scene, a pack, a Tiled map or an LDtk project.")
    String in = "";

    @Parameters(index = "1", paramLabel = "OUT", description = "Its name chooses the format.")
    String to = "";

    @Option(names = "--json", description = "Print {format, version, entities, pools, warnings}.")
    boolean json;

    @Option(names = "--flatten", description = "Write prefab instances as plain entities.")
    boolean flatten;

    @Option(
            names = "--force",
            description = {OutputFileGuard.FORCE_HELP, "Also flattens an instance whose prefab is missing."})
    boolean force;

    @Override
    int run() throws IOException {
        Path target = path(to);
        OutputFileGuard guard = new OutputFileGuard(target, force);
        guard.check(OutputFileGuard.Kind.ARCHIVE, List.of(path(in)));
        ArchiveFiles.Opened opened = LevelImporter.readFor(path(in), target).open(path(in).toString(), List.of());
        List<String> warnings = new ArrayList<>();
        opened.problems().forEach(problem -> warnings.add(problem.toString()));

        try (WorldClient client = FileClient.of(opened.world())) {
            if (flatten && !force) {
                refuseMissingPrefabs(client);
            }
            RpcRequest<Packed> pack = CommandSupport.packing(target);
            Value.Struct params = pack.params().with("flatten", Value.of(flatten));
            Packed packed = client.call(new RpcRequest<>(pack.method(), params, null, pack.reader()))
                    .join();
            guard.checkUnused(
                    path(in),
                    () -> client.call(RpcRequests.pack(
                                    "scene",
                                    null,
                                    false,
                                    CommandSupport.uri(path(in)).toString()))
                            .join()
                            .bytes());
            warnings.addAll(packed.warnings());
            warn(warnings);
            ArchiveFiles.write(target, packed.bytes());
            if (json) {
                Value listed = Value.items(warnings.stream().map(Value::of).toList());
                out().println(InfoCommand.toJson(ArchiveFiles.info(ArchiveFiles.readWithPrefabs(target), to))
                        .with("warnings", listed));
            } else {
                out().println("Wrote " + entities(packed.entities()) + " to " + to);
            }
        }
        return ExitCode.OK;
    }

    private void refuseMissingPrefabs(WorldClient client) {
        for (Value row : client.call(RpcRequest.of("prefab.list", Value.struct().build(), Value::asList))
                .join()) {
            if (row.asStruct().get("missing").asBoolean()) {
                throw new CommandFailedException(
                        in + ": the prefab " + row.asStruct().get("path").asText()
                                + ", or one in it, is missing or cannot be used, so its instances would lose their content and overrides; restore it, or add --force");
            }
        }
    }
}
