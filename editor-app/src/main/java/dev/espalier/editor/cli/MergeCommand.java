package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.Source;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.merge.Conflict;
import dev.espalier.ecs.internal.merge.Difference;
import dev.espalier.ecs.internal.merge.LinkedFiles;
import dev.espalier.ecs.internal.merge.Merge;
import dev.espalier.ecs.internal.merge.SceneTree;
import dev.espalier.ecs.internal.merge.Side;
import dev.espalier.ecs.internal.merge.TreeReader;
import dev.espalier.ecs.internal.merge.TreeWriter;
import dev.espalier.editor.merge.Git;
import dev.espalier.editor.merge.GitDrivers;
import dev.espalier.editor.merge.GitMerge;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "merge",
        description = "Merges two versions of a scene, by entity, field and tile. Exits 1 on conflicts.")
final class MergeCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "BASE",
            description = "Their common ancestor; an empty file if there is none.")
    String base = "";

    @Parameters(index = "1", paramLabel = "OURS", description = "One version, which the result replaces.")
    String ours = "";

    @Parameters(index = "2", paramLabel = "THEIRS", description = "The other version.")
    String theirs = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "Write here instead: a .scene.json or a .pack.")
    @Nullable
    Path output;

    @Option(
            names = "--name",
            paramLabel = "PATH",
            description = "The file that all three are versions of, as git's %%P.")
    @Nullable
    String name;

    @Option(names = "--force", description = OutputGuard.FORCE_HELP)
    boolean force;

    @Option(
            names = "--git",
            description = "Run as git's driver: read the prefabs of the commits that it is merging, and exit "
                    + GitDrivers.CONFLICTS + " on conflicts.")
    boolean git;

    @Override
    int run() throws IOException, InterruptedException {
        // A driver line without --git has no fallback of its own, and git would take our side for the result.
        boolean bareDriver = !git && name != null && ours.startsWith(".merge_file_");
        try {
            int code = merge(git || bareDriver);
            return git && code != ExitCode.OK ? GitDrivers.CONFLICTS : code;
        } catch (RuntimeException | OutOfMemoryError e) {
            if (bareDriver && !TreeReader.isPack(ArchiveFiles.read(path(ours)))) {
                Git.mergeAsText(path(base), path(ours), path(theirs));
                warn(List.of(
                        name + " was merged as text. Check it before you add it, and run espalier install-git again"));
            }
            throw e;
        }
    }

    private int merge(boolean forGit) throws IOException, InterruptedException {
        Path target = output == null ? path(ours) : output;
        if (output != null) {
            new OutputGuard(output, force).check(OutputGuard.Kind.ARCHIVE, List.of(path(base), path(theirs)));
        }
        String shown = name == null ? target.toString() : name;
        byte[] mine = ArchiveFiles.read(path(ours));
        boolean pack = output == null
                ? TreeReader.isPack(mine)
                : ArchiveFiles.formatFor(output).equals(PackFormat.NAME);
        byte[] old = base.equals("/dev/null") ? new byte[0] : ArchiveFiles.read(path(base));
        Merge.Result merged = Merge.of(
                old.length == 0 ? SceneTree.EMPTY : version(old, base, "base"),
                version(mine, ours, "ours"),
                version(ArchiveFiles.read(path(theirs)), theirs, "theirs"),
                linkedFiles(forGit));
        warn(merged.notes());
        ArchiveFiles.write(
                target, pack ? TreeWriter.pack(merged.tree(), home(), shown) : TreeWriter.scene(merged.tree()));
        return report(merged.tree(), shown, err());
    }

    private LinkedFiles linkedFiles(boolean forGit) throws InterruptedException {
        Path scene = path(name == null ? ours : name);
        return (forGit ? GitMerge.inProgress(path(".")) : Optional.<GitMerge>empty())
                .map(merge -> merge.filesAround(scene))
                .orElseGet(() -> LinkedFiles.of(Source.of(scene).linked()));
    }

    private URI home() {
        return Transfers.uri(path(name == null ? ours : name));
    }

    private SceneTree version(byte[] bytes, String file, String side) {
        String label = name == null ? file : name + " (" + side + ")";
        return TreeReader.read(bytes, label, home(), home());
    }

    /** Lists a scene's conflicts, and returns the exit code. */
    static int report(SceneTree tree, String file, PrintWriter err) {
        List<Conflict> conflicts = tree.conflicts();
        for (int i = 0; i < conflicts.size(); i++) {
            Conflict conflict = conflicts.get(i);
            String id = conflict.entity();
            err.println(Difference.oneLine(
                    "conflict " + (i + 1) + ": " + (id == null ? "" : tree.path(id) + " ") + conflict.what()
                            + " (ours: " + brief(conflict.shown(Side.OURS, tree::path)) + "; theirs: "
                            + brief(conflict.shown(Side.THEIRS, tree::path)) + ")"));
        }
        if (conflicts.isEmpty()) {
            return ExitCode.OK;
        }
        err.println(
                "espalier: " + file + " has " + conflicts.size() + (conflicts.size() == 1 ? " conflict" : " conflicts")
                        + "; pick sides with espalier edit or espalier resolve");
        return ExitCode.SOFTWARE;
    }

    private static String brief(String text) {
        return text.length() <= 80 ? text : text.substring(0, 80) + "…";
    }
}
