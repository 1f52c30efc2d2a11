package dev.espalier.editor.cli;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.level.rules.WorldTiling;
import dev.espalier.editor.scene.LevelImporter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "retile", description = "Runs the tile rules and terrain sets of automatic layers again.")
final class RetileCommand extends RewriteCommand {
    @Option(names = "--check", description = "Change nothing, and exit 1 if a tile would change.")
    boolean check;

    @Override
    int run() {
        return forEachFile(this::retile);
    }

    private boolean retile(Path file) {
        LevelImporter.Read read = LevelImporter.read(file);
        if (read.isImported() && !check) {
            throw new CommandFailedException(
                    file + " belongs to another editor, and is never written; use espalier convert, or add --check");
        }
        ArchiveFiles.Opened opened = read.open(file.toString(), List.of());
        World world = opened.world();
        if (!WorldTiling.canRead(world)) {
            throw new CommandFailedException(
                    file + " is left as it is, since a value does not fit its type; " + "espalier validate lists it");
        }
        WorldTiling tiling = new WorldTiling(world, WorldTiling.LOCAL_FILES);
        boolean sound = true;
        long total = 0;
        for (Entity layer : tiling.layers()) {
            String place = file + ": " + tiling.pathOf(layer) + ": ";
            for (String fault : tiling.tiler(layer).faults()) {
                err().println(place + fault + "; its tiles are left as they are");
                sound = false;
            }
            int changed = tiling.retile(layer);
            total += changed;
            if (check && changed > 0) {
                err().println(place + cells(changed) + " would change; run espalier retile");
            }
        }
        if (check || total == 0) {
            return sound && total == 0;
        }
        List<String> losses = new ArrayList<>();
        byte[] after = encode(opened, file, losses);
        requireForce(file, losses);
        ArchiveFiles.write(file, after);
        out().println("Retiled " + cells(total) + " in " + file);
        return sound;
    }

    private static String cells(long count) {
        return count + (count == 1 ? " cell" : " cells");
    }
}
