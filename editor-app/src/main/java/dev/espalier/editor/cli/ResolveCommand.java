package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.editor.scene.merge.ConflictResolver;
import dev.espalier.editor.scene.merge.GitConflictMarkers;
import dev.espalier.editor.scene.merge.MergeConflict;
import dev.espalier.editor.scene.merge.MergeSide;
import dev.espalier.editor.scene.merge.MergedTiles;
import dev.espalier.editor.scene.merge.SceneMerger;
import dev.espalier.editor.scene.merge.SceneTree;
import dev.espalier.editor.scene.merge.SceneTreeReader;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import dev.espalier.editor.scene.merge.git.MergeSceneFiles;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "resolve",
        description =
                "Picks a side in a file's conflicts or merge markers; with no side, lists them. Exits 1 while any is left.")
final class ResolveCommand extends BaseCommand {
    @Parameters(paramLabel = "FILE", description = "A scene, a pack or a Tiled map.")
    String name = "";

    @Option(names = "--ours", description = "Take our side.")
    boolean ours;

    @Option(names = "--theirs", description = "Take their side.")
    boolean theirs;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "N",
            description = "Only these conflicts, by their numbers in the list.")
    List<Integer> only = new ArrayList<>();

    @Override
    int run() {
        if (ours ? theirs : !theirs && !only.isEmpty()) {
            throw usageError("give either --ours or --theirs");
        }
        Path file = path(name);
        URI home = CommandSupport.uri(file);
        byte[] bytes = ArchiveFiles.read(file);
        if (TiledMapFile.isNamedSo(file)) {
            return resolveMap(file, bytes);
        }
        SceneMerger.Result mended = MergeSceneFiles.mergeMarkedSides(file, bytes);
        SceneTree tree = mended != null ? mended.tree() : SceneTreeReader.read(bytes, name, home, home);
        List<MergeConflict> all = tree.conflicts();
        if (only.stream().anyMatch(number -> number < 1 || number > all.size())) {
            throw new CommandFailedException(
                    "--only " + only + " names a conflict that is not there; " + name + " has " + all.size());
        }
        if ((ours || theirs) && (mended != null || !all.isEmpty())) {
            List<MergeConflict> chosen = only.isEmpty()
                    ? all
                    : only.stream().map(number -> all.get(number - 1)).toList();
            tree = MergedTiles.afterPicking(
                    ConflictResolver.pick(tree, chosen, ours ? MergeSide.OURS : MergeSide.THEIRS), tree, home);
            boolean pack = SceneTreeReader.isPack(bytes);
            warn(mended == null ? List.of() : mended.notes());

            ArchiveFiles.write(file, pack ? SceneTreeWriter.pack(tree, home, name) : SceneTreeWriter.scene(tree));
        } else if (mended != null && all.isEmpty()) {
            throw new CommandFailedException(
                    name + " has merge markers, and its sides merge cleanly; either --ours or --theirs writes that");
        }
        int code = MergeCommand.report(tree, name, err());
        if (code == ExitCode.OK) {
            out().println(name + ": no conflicts");
        }
        return code;
    }

    private int resolveMap(Path file, byte[] bytes) {
        if (!only.isEmpty()) {
            throw usageError("--only is for scenes; pick sides one by one in a map with espalier edit");
        }
        byte[] side = GitConflictMarkers.sideOf(bytes, theirs ? MergeSide.THEIRS : MergeSide.OURS);
        boolean marked = !Arrays.equals(side, bytes);
        if (marked && !ours && !theirs) {
            return MergeCommand.report(MergeSceneFiles.conflictsOfMap(file, bytes), name, err()) | ExitCode.SOFTWARE;
        }
        if (marked) {
            // A side that is no map is refused before the other one is lost.
            LevelImporter.read(file, side);
            ArchiveFiles.write(file, side);
        }
        out().println(name + ": no conflicts");
        return ExitCode.OK;
    }
}
