package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.debug.CrashReports;
import dev.espalier.ecs.internal.inspect.protocol.RecordCodec;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "info", description = "Shows a file's format, and how much it holds.")
final class InfoCommand extends BaseCommand {
    @Parameters(paramLabel = "FILE", description = "A scene, a pack or a recording.")
    String file = "";

    @Option(
            names = "--json",
            description =
                    "Print {format, version, entities, pools, tiles}; for a recording, first, last and ticks in place of tiles.")
    boolean json;

    @Override
    int run() {
        if (RecordingFile.matches(path(file))) {
            byte[] bytes = ArchiveFiles.read(path(file));
            Recording recording = RecordingFile.read(bytes, file);
            return print(RecordingFile.info(recording, bytes), recording);
        }
        return print(ArchiveFiles.info(LevelImporter.read(path(file)).archive(), file), null);
    }

    private int print(ArchiveFiles.Info info, @Nullable Recording recording) {
        if (json) {
            out().println(recording == null ? toJson(info) : toJson(info, recording));
            return ExitCode.OK;
        }
        out().println(file + ": " + info.format() + " version " + info.version() + ", " + span(recording)
                + entities(info.entities())
                + (info.tiles() == 0 ? "" : ", " + info.tiles() + (info.tiles() == 1 ? " tile" : " tiles")));
        if (recording != null) {
            recording.crash().ifPresent(crash -> out().println("It ends in a crash: " + CrashReports.sentence(crash)));
        }
        if (!info.pools().isEmpty()) {
            TextTable table = new TextTable(List.of("POOL", "SIZE"));
            info.pools().forEach((name, size) -> table.add(List.of(name, size.toString())));
            table.print(out());
        }
        return ExitCode.OK;
    }

    private static String span(@Nullable Recording recording) {
        return recording == null
                ? ""
                : recording.size() + (recording.size() == 1 ? " tick" : " ticks") + " from " + recording.first()
                        + " to " + recording.last() + ", ending with ";
    }

    private static Value.Struct toJson(ArchiveFiles.Info info, Recording recording) {
        Value.Struct all = Value.struct()
                .putAll(toJson(info).without("tiles"))
                .put("first", recording.first())
                .put("last", recording.last())
                .put("ticks", recording.size())
                .put("world", recording.world())
                .put("engine", recording.engine())
                .build();
        return recording
                .crash()
                .map(crash -> all.with("crash", RecordCodec.toValue(crash)))
                .orElse(all);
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
