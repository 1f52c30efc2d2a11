package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.Request;
import dev.espalier.inspector.internal.client.Requests;
import dev.espalier.inspector.internal.client.Results.Packed;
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
final class ConvertCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "IN", description = "A scene, a pack, a Tiled map or an LDtk project.")
    String in = "";

    @Parameters(index = "1", paramLabel = "OUT", description = "Its name chooses the format.")
    String to = "";

    @Option(names = "--json", description = "Print {format, version, entities, pools, warnings}.")
    boolean json;

    @Option(names = "--flatten", description = "Write prefab instances as plain entities.")
    boolean flatten;

    @Option(names = "--force", description = OutputGuard.FORCE_HELP)
    boolean force;

    @Override
    int run() throws IOException {
        Path target = path(to);
        OutputGuard guard = new OutputGuard(target, force);
        guard.check(OutputGuard.Kind.ARCHIVE, List.of(path(in)));
        ArchiveFiles.Opened opened = Transfers.open(path(in));
        List<String> warnings = new ArrayList<>();
        opened.problems().forEach(problem -> warnings.add(problem.toString()));

        try (WorldClient client = FileClient.of(opened.world())) {
            Request<Packed> pack = Transfers.packing(target);
            Value.Struct params = pack.params().with("flatten", Value.of(flatten));
            Packed packed = client.call(new Request<>(pack.method(), params, null, pack.reader()))
                    .join();
            guard.checkUnused(
                    path(in),
                    () -> client.call(Requests.pack(
                                    "scene",
                                    null,
                                    false,
                                    Transfers.uri(path(in)).toString()))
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
}
