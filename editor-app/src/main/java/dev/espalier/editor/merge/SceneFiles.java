package dev.espalier.editor.merge;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.Source;
import dev.espalier.ecs.internal.archive.model.Problem;
import dev.espalier.ecs.internal.archive.model.Unresolved;
import dev.espalier.ecs.internal.merge.Comparison;
import dev.espalier.ecs.internal.merge.Difference;
import dev.espalier.ecs.internal.merge.LinkedFiles;
import dev.espalier.ecs.internal.merge.Markers;
import dev.espalier.ecs.internal.merge.Merge;
import dev.espalier.ecs.internal.merge.SceneTree;
import dev.espalier.ecs.internal.merge.TreeReader;
import dev.espalier.ecs.internal.merge.TreeWriter;
import dev.espalier.editor.importing.Imports;
import dev.espalier.reflect.schema.TypeDef;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads scene files for diff and merge. Every method blocks on the disk. */
public final class SceneFiles {
    private SceneFiles() {}

    public static URI uri(Path file) {
        return file.toAbsolutePath().normalize().toUri();
    }

    /** Compares any two scenes, packs or importable maps. */
    public static List<Difference> compare(Path first, Path second) {
        byte[] one = archive(first);
        byte[] other = archive(second);
        // A pack's links are read from the scene's folder, so that a level equals its pack wherever that lies.
        URI home = uri(TreeReader.isPack(one) ? second : first);
        return Comparison.between(
                TreeReader.read(one, first.toString(), uri(first), home),
                TreeReader.read(other, second.toString(), uri(second), home));
    }

    /** Compares a file with a scene that was written for the same location. */
    static List<Difference> compare(Path file, byte[] scene, URI home) {
        return Comparison.between(tree(file, home), TreeReader.read(scene, "this tab"));
    }

    /** A file with merge markers is read the same way as when it is opened. */
    private static SceneTree tree(Path file, URI home) {
        byte[] bytes = archive(file);
        Merge.Result mended = mend(file, bytes);
        return mended != null ? mended.tree() : TreeReader.read(bytes, file.toString(), uri(file), home);
    }

    private static byte[] archive(Path file) {
        return Imports.readAlone(file).archive();
    }

    /** The merge of the two sides of a file that has merge markers; null for any other file. */
    public static Merge.@Nullable Result mend(Path file, byte[] bytes) {
        String name = String.valueOf(file.getFileName());
        Markers markers = Markers.in(bytes, name);
        return markers == null
                ? null
                : markers.merge(
                        Git.ancestor(file), name, LinkedFiles.of(Source.of(file).linked()));
    }

    /**
     * Opens a file for a tab. Merge markers become conflicts, and conflicts are left out of the problems, since they
     * have a panel that follows them.
     */
    public static ArchiveFiles.Opened open(Imports.Read read, String name, Collection<TypeDef> known) {
        Merge.Result mended = read.isImported() ? null : mend(read.file(), read.archive());
        List<Problem> problems = new ArrayList<>();
        ArchiveFiles.Opened opened;
        if (mended == null) {
            opened = read.open(name, known);
            problems.addAll(opened.problems());
        } else {
            opened = ArchiveFiles.open(TreeWriter.scene(mended.tree()), uri(read.file()), name, known);
            String markers =
                    "git left merge markers in this file. Its two sides were merged again; save to replace them";
            Stream.concat(Stream.of(markers), mended.notes().stream())
                    .forEach(note -> problems.add(new Problem(Problem.Severity.WARNING, name, 0, 0, null, note)));
            // Their lines are those of a scene that is in no file yet.
            opened.problems()
                    .forEach(it -> problems.add(new Problem(it.severity(), name, 0, 0, it.entity(), it.message())));
        }
        problems.removeIf(
                problem -> problem.file().equals(name) && problem.message().startsWith(Unresolved.PREFIX));

        return new ArchiveFiles.Opened(opened.world(), opened.format(), opened.version(), problems);
    }
}
