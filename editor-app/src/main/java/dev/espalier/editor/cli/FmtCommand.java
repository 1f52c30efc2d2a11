package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "fmt", description = "Makes scenes canonical, as a save from the editor would.")
final class FmtCommand extends RewriteCommand {
    @Option(names = "--check", description = "Change nothing, and exit 1 if a file is not canonical.")
    boolean check;

    @Override
    int run() {
        return forEachFile(this::format);
    }

    private boolean format(Path file) {
        byte[] before = ArchiveFiles.read(file);
        ArchiveFiles.Opened opened = ArchiveFiles.open(before, CommandSupport.uri(file), file.toString());
        if (!opened.format().equals(SceneFormat.NAME)) {
            throw new CommandFailedException(file + " is a pack, and only scenes are formatted");
        }
        List<String> losses = new ArrayList<>();
        byte[] after = encode(opened, file, losses);
        int differs = Arrays.mismatch(before, after);
        if (differs < 0) {
            return true;
        }
        if (check) {
            int line = 1;
            for (int i = 0; i < differs; i++) {
                line += before[i] == '\n' ? 1 : 0;
            }
            err().println(file + ":" + line + ": not canonical; run espalier fmt");
            return false;
        }
        requireForce(file, losses);
        ArchiveFiles.write(file, after);
        out().println("Formatted " + file);
        return true;
    }
}
