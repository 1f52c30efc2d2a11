package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.editor.scene.merge.LinkedFiles;
import dev.espalier.editor.scene.merge.MergeConflict;
import dev.espalier.editor.scene.merge.MergeSide;
import dev.espalier.editor.scene.merge.SceneDifference;
import dev.espalier.editor.scene.merge.SceneMerger;
import dev.espalier.editor.scene.merge.SceneTree;
import dev.espalier.editor.scene.merge.SceneTreeReader;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import dev.espalier.editor.scene.merge.git.GitClient;
import dev.espalier.editor.scene.merge.git.GitDriverInstaller;
import dev.espalier.editor.scene.merge.git.GitMerge;
import dev.espalier.editor.scene.tiled.TiledMapMerger;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "merge",
        description = "Merges two versions of a scene or a Tiled map, by entity, field and tile. Exits 1 on conflicts.")
final class MergeCommand extends BaseCommand {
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
            description = "Write here instead: a .scene.json, a .pack or for maps a map.")
    @Nullable
    Path output;

    @Option(
            names = "--name",
            paramLabel = "PATH",
            description = "The file that all three are versions of, as git's %%P.")
    @Nullable
    String name;

    @Option(names = "--force", description = OutputFileGuard.FORCE_HELP)
    boolean force;

    @Option(
            names = "--git",
            description = "Run as git's driver: read the prefabs of the commits that it is merging, and exit "
                    + GitDriverInstaller.CONFLICTS + " on conflicts.")
    boolean git;

    @Override
    int run() throws IOException, InterruptedException {
        // A driver line without --git has no fallback of its own, and git would take our side for the result.
        boolean bareDriver = !git && name != null && ours.startsWith(".merge_file_");
        try {
            int code = merge(git || bareDriver);
            return git && code != ExitCode.OK ? GitDriverInstaller.CONFLICTS : code;
        } catch (RuntimeException | OutOfMemoryError e) {
            if (bareDriver && !SceneTreeReader.isPack(ArchiveFiles.read(path(ours)))) {
                GitClient.mergeAsText(path(base), path(ours), path(theirs));
                warn(List.of(
                        name + " was merged as text. Check it before you add it, and run espalier install-git again"));
            }
            throw e;
        }
    }

    private int merge(boolean forGit) throws IOException, InterruptedException {
        Path target = output == null ? path(ours) : output;
        boolean map = TiledMapFile.isNamedSo(path(name == null ? ours : name));
        if (output != null) {
            new OutputFileGuard(output, force)
                    .check(
                            map ? OutputFileGuard.Kind.TILED_MAP : OutputFileGuard.Kind.ARCHIVE,
                            List.of(path(base), path(theirs)));
        }
        String shown = name == null ? target.toString() : name;
        byte[] mine = ArchiveFiles.read(path(ours));
        byte[] old = base.equals("/dev/null") ? new byte[0] : ArchiveFiles.read(path(base));
        if (map) {
            return mergeMaps(old, mine, target, shown);
        }
        boolean pack = output == null
                ? SceneTreeReader.isPack(mine)
                : ArchiveFiles.formatFor(output).equals(PackFormat.NAME);
        SceneMerger.Result merged = SceneMerger.of(
                old.length == 0 ? SceneTree.EMPTY : version(old, base, "base"),
                version(mine, ours, "ours"),
                version(ArchiveFiles.read(path(theirs)), theirs, "theirs"),
                linkedFiles(forGit));
        warn(merged.notes());
        ArchiveFiles.write(
                target,
                pack ? SceneTreeWriter.pack(merged.tree(), home(), shown) : SceneTreeWriter.scene(merged.tree()));
        return report(merged.tree(), shown, err());
    }

    /** A map has no place for a list of conflicts, so it gets git's markers around just those. */
    private int mergeMaps(byte[] old, byte[] mine, Path target, String shown) throws IOException, InterruptedException {
        if (output != null
                && !output.toString()
                        .toLowerCase(Locale.ROOT)
                        .endsWith(ImportTextReader.isXml(mine) ? ".tmx" : ".tmj")) {
            throw usageError("a merged map keeps its syntax, so " + output + " must end as the map does");
        }
        TiledMapMerger.Result merged =
                TiledMapMerger.merge(path(name == null ? ours : name), old, mine, ArchiveFiles.read(path(theirs)));
        warn(merged.notes());
        boolean clean = merged.conflicts().isEmpty();
        ArchiveFiles.write(
                target, clean ? merged.withOurs() : GitClient.withMarkers(merged.withOurs(), merged.withTheirs()));
        merged.conflicts().forEach(conflict -> err().println(SceneDifference.oneLine("conflict: " + conflict)));
        if (!clean) {
            err().println("espalier: " + shown
                    + " has conflict markers; pick sides with espalier edit or espalier resolve");
        }
        return clean ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private LinkedFiles linkedFiles(boolean forGit) throws InterruptedException {
        Path scene = path(name == null ? ours : name);
        return (forGit ? GitMerge.inProgress(path(".")) : Optional.<GitMerge>empty())
                .map(merge -> merge.filesAround(scene))
                .orElseGet(() -> LinkedFiles.of(LinkedArchiveSource.of(scene).linked()));
    }

    private URI home() {
        return CommandSupport.uri(path(name == null ? ours : name));
    }

    private SceneTree version(byte[] bytes, String file, String side) {
        String label = name == null ? file : name + " (" + side + ")";
        return SceneTreeReader.read(bytes, label, home(), home());
    }

    /** Lists a scene's conflicts, and returns the exit code. */
    static int report(SceneTree tree, String file, PrintWriter err) {
        List<MergeConflict> conflicts = tree.conflicts();
        for (int i = 0; i < conflicts.size(); i++) {
            MergeConflict conflict = conflicts.get(i);
            String id = conflict.entity();
            err.println(SceneDifference.oneLine(
                    "conflict " + (i + 1) + ": " + (id == null ? "" : tree.path(id) + " ") + conflict.what()
                            + " (ours: " + brief(conflict.shown(MergeSide.OURS, tree::path)) + "; theirs: "
                            + brief(conflict.shown(MergeSide.THEIRS, tree::path)) + ")"));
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
