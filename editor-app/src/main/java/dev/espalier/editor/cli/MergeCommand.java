package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.merge.Conflict;
import dev.espalier.ecs.internal.merge.Difference;
import dev.espalier.ecs.internal.merge.Merge;
import dev.espalier.ecs.internal.merge.SceneTree;
import dev.espalier.ecs.internal.merge.Side;
import dev.espalier.ecs.internal.merge.TreeReader;
import dev.espalier.ecs.internal.merge.TreeWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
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

    @Override
    int run() throws IOException {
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
                version(ArchiveFiles.read(path(theirs)), theirs, "theirs"));
        warn(merged.notes());
        ArchiveFiles.write(
                target, pack ? TreeWriter.pack(merged.tree(), home(), shown) : TreeWriter.scene(merged.tree()));
        return report(merged.tree(), shown, err());
    }

    private URI home() {
        return Transfers.uri(path(name == null ? ours : name));
    }

    private SceneTree version(byte[] bytes, String file, String side) {
        String label = name == null ? file : name + " (" + side + ")";
        return TreeReader.read(bytes, label, home(), home());
    }

    /** Lists a scene's conflicts, and gives the exit code. */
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
