package dev.espalier.editor.scene.merge.git;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.archive.model.UnresolvedConflicts;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.editor.scene.merge.GitConflictMarkers;
import dev.espalier.editor.scene.merge.LinkedFiles;
import dev.espalier.editor.scene.merge.MapDrawOrder;
import dev.espalier.editor.scene.merge.MergeSide;
import dev.espalier.editor.scene.merge.SceneComparison;
import dev.espalier.editor.scene.merge.SceneDifference;
import dev.espalier.editor.scene.merge.SceneMerger;
import dev.espalier.editor.scene.merge.SceneTree;
import dev.espalier.editor.scene.merge.SceneTreeReader;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import dev.espalier.reflect.schema.TypeDef;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads scene files for diff and merge. Every method blocks on the disk. */
public final class MergeSceneFiles {
    private MergeSceneFiles() {}

    public static URI uri(Path file) {
        return file.toAbsolutePath().normalize().toUri();
    }

    /** Compares any two scenes, packs or importable maps. */
    public static List<SceneDifference> compare(Path first, Path second) {
        byte[] one = archive(first);
        byte[] other = archive(second);
        // A pack's links are read from the scene's folder, so that a level equals its pack wherever that lies.
        URI home = uri(SceneTreeReader.isPack(one) ? second : first);
        return compare(
                first,
                SceneTreeReader.read(one, first.toString(), uri(first), home),
                SceneTreeReader.read(other, second.toString(), uri(second), home));
    }

    /** Compares a file with a scene that was written for the same location. */
    public static List<SceneDifference> compare(Path file, byte[] scene, URI home) {
        return compare(file, tree(file, home), SceneTreeReader.read(scene, "this tab"));
    }

    /** Compares two trees, of which the first was read from this file. */
    public static List<SceneDifference> compare(Path file, SceneTree before, SceneTree after) {
        return SceneComparison.between(
                TiledMapFile.isNamedSo(file) ? MapDrawOrder.alignedWith(before, after) : before, after);
    }

    /** A file with merge markers is read the same way as when it is opened. */
    public static SceneTree tree(Path file, URI home) {
        byte[] bytes = archive(file);
        SceneMerger.Result mended = mergeMarkedSides(file, bytes);
        return mended != null ? mended.tree() : SceneTreeReader.read(bytes, file.toString(), uri(file), home);
    }

    private static byte[] archive(Path file) {
        return LevelImporter.readAlone(file).archive();
    }

    /** A map with merge markers as a scene, in which each difference between its sides is a conflict. */
    public static SceneTree conflictsOfMap(Path file, byte[] bytes) {
        Function<MergeSide, SceneTree> read = side -> SceneTreeReader.read(
                LevelImporter.read(file, GitConflictMarkers.sideOf(bytes, side)).archive(), file.toString());
        SceneTree ours = read.apply(MergeSide.OURS);
        return SceneMerger.of(null, ours, MapDrawOrder.alignedWith(read.apply(MergeSide.THEIRS), ours))
                .tree();
    }

    /** The merge of the two sides of a file that has merge markers; null for any other file. */
    public static SceneMerger.@Nullable Result mergeMarkedSides(Path file, byte[] bytes) {
        String name = String.valueOf(file.getFileName());
        GitConflictMarkers markers = GitConflictMarkers.in(bytes, name);
        return markers == null
                ? null
                : markers.merge(
                        GitClient.ancestor(file),
                        name,
                        LinkedFiles.of(LinkedArchiveSource.of(file).linked()));
    }

    /**
     * Opens a file for a tab. Merge markers become conflicts, and conflicts are left out of the problems, since they
     * have a panel that follows them.
     */
    public static ArchiveFiles.Opened open(LevelImporter.Read read, String name, Collection<TypeDef> known) {
        SceneMerger.Result mended = read.isImported() ? null : mergeMarkedSides(read.file(), read.archive());
        if (mended != null) {
            return openMended(mended, read.file(), name, known);
        }
        ArchiveFiles.Opened opened = read.open(name, known);
        return withProblems(opened, opened.problems(), name);
    }

    /** Opens a map that has merge markers, with their differences as its conflicts. */
    public static ArchiveFiles.Opened openMarkedMap(Path file, byte[] bytes, String name, Collection<TypeDef> known) {
        String rest = "a marked difference that the Conflicts panel does not list is saved as our side has it";
        return openMended(new SceneMerger.Result(conflictsOfMap(file, bytes), List.of(rest)), file, name, known);
    }

    private static ArchiveFiles.Opened openMended(
            SceneMerger.Result mended, Path file, String name, Collection<TypeDef> known) {
        ArchiveFiles.Opened opened = ArchiveFiles.open(SceneTreeWriter.scene(mended.tree()), uri(file), name, known);
        List<ArchiveProblem> problems = new ArrayList<>();
        String markers = "git left merge markers in this file. Its two sides were merged again; save to replace them";
        Stream.concat(Stream.of(markers), mended.notes().stream())
                .forEach(note ->
                        problems.add(new ArchiveProblem(ArchiveProblem.Severity.WARNING, name, 0, 0, null, note)));
        // Their lines are those of a scene that is in no file yet.
        opened.problems()
                .forEach(it -> problems.add(new ArchiveProblem(it.severity(), name, 0, 0, it.entity(), it.message())));
        return withProblems(opened, problems, name);
    }

    private static ArchiveFiles.Opened withProblems(
            ArchiveFiles.Opened opened, List<ArchiveProblem> problems, String name) {
        return new ArchiveFiles.Opened(
                opened.world(),
                opened.format(),
                opened.version(),
                problems.stream()
                        .filter(it -> !(it.file().equals(name) && it.message().startsWith(UnresolvedConflicts.PREFIX)))
                        .toList());
    }
}
