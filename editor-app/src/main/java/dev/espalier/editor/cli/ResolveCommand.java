package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.merge.Conflict;
import dev.espalier.ecs.internal.merge.Merge;
import dev.espalier.ecs.internal.merge.Resolution;
import dev.espalier.ecs.internal.merge.SceneTree;
import dev.espalier.ecs.internal.merge.Side;
import dev.espalier.ecs.internal.merge.TreeReader;
import dev.espalier.ecs.internal.merge.TreeWriter;
import dev.espalier.editor.merge.SceneFiles;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "resolve",
        description =
                "Picks a side in a file's conflicts or merge markers; with no side, lists them. Exits 1 while any is left.")
final class ResolveCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A scene or a pack.")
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
            throw wrongCall("give either --ours or --theirs");
        }
        Path file = path(name);
        URI home = Transfers.uri(file);
        byte[] bytes = ArchiveFiles.read(file);
        Merge.Result mended = SceneFiles.mend(file, bytes);
        SceneTree tree = mended != null ? mended.tree() : TreeReader.read(bytes, name, home, home);
        List<Conflict> all = tree.conflicts();
        if (only.stream().anyMatch(number -> number < 1 || number > all.size())) {
            throw new Refusal("--only " + only + " names a conflict that is not there; " + name + " has " + all.size());
        }
        if ((ours || theirs) && (mended != null || !all.isEmpty())) {
            List<Conflict> chosen = only.isEmpty()
                    ? all
                    : only.stream().map(number -> all.get(number - 1)).toList();
            tree = Resolution.pick(tree, chosen, ours ? Side.OURS : Side.THEIRS);
            boolean pack = TreeReader.isPack(bytes);
            warn(mended == null ? List.of() : mended.notes());

            ArchiveFiles.write(file, pack ? TreeWriter.pack(tree, home, name) : TreeWriter.scene(tree));
        } else if (mended != null && all.isEmpty()) {
            throw new Refusal(
                    name + " has merge markers, and its sides merge cleanly; either --ours or --theirs writes that");
        }
        int code = MergeCommand.report(tree, name, err());
        if (code == ExitCode.OK) {
            out().println(name + ": no conflicts");
        }
        return code;
    }
}
