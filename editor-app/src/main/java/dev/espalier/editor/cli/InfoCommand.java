package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.importing.Imports;
import dev.espalier.reflect.value.Value;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "info", description = "Shows a file's format, and how much it holds.")
final class InfoCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A scene or a pack.")
    String file = "";

    @Option(names = "--json", description = "Print {format, version, entities, pools, tiles}.")
    boolean json;

    @Override
    int run() {
        ArchiveFiles.Info info = ArchiveFiles.info(Imports.read(path(file)).archive(), file);
        if (json) {
            out().println(toJson(info));
            return ExitCode.OK;
        }
        out().println(file + ": " + info.format() + " version " + info.version() + ", " + entities(info.entities())
                + (info.tiles() == 0 ? "" : ", " + info.tiles() + (info.tiles() == 1 ? " tile" : " tiles")));
        if (!info.pools().isEmpty()) {
            Table table = new Table(List.of("POOL", "SIZE"));
            info.pools().forEach((name, size) -> table.add(List.of(name, size.toString())));
            table.print(out());
        }
        return ExitCode.OK;
    }

    static Value.Struct toJson(ArchiveFiles.Info info) {
        Value.Struct.Builder pools = Value.struct();
        info.pools().forEach((name, size) -> pools.put(name, size.longValue()));
        return Value.struct()
                .put("format", "espalier." + info.format())
                .put("version", info.version())
                .put("entities", info.entities())
                .put("pools", pools.build())
                .put("tiles", info.tiles())
                .build();
    }
}
