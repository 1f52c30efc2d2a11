package dev.espalier.editor.scene.merge.view;

import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.session.ChangeMarks.Mark;
import dev.espalier.editor.document.session.ChangeMarks.Meaning;
import dev.espalier.editor.panels.viewport.offscreen.ChangeOutlines;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.merge.ConflictResolver;
import dev.espalier.editor.scene.merge.MergeConflict;
import dev.espalier.editor.scene.merge.MergeSide;
import dev.espalier.editor.scene.merge.SceneTree;
import dev.espalier.editor.scene.merge.SceneTreeReader;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import dev.espalier.editor.scene.merge.git.MergeSceneFiles;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javafx.beans.property.ObjectProperty;

/** Keeps the marks in a tab's viewport up to date with its scene. For the UI thread. */
final class ViewportChanges {
    /** Finds the marks for the tab's scene, off the UI thread. */
    private interface MarkFinder {
        List<Mark> in(LevelImporter.Read scene);
    }

    private final FileDocument tab;
    private final ObjectProperty<List<Mark>> marks;
    private final MarkFinder finder;
    private final LatestTaskRunner runner = new LatestTaskRunner();

    private ViewportChanges(FileDocument tab, ObjectProperty<List<Mark>> marks, MarkFinder finder) {
        this.tab = tab;
        this.marks = marks;
        this.finder = finder;
    }

    /** Marks how the tab differs from a file. */
    static ViewportChanges from(Path file, FileDocument tab) {
        return new ViewportChanges(tab, tab.session().changeMarks().compared, scene -> {
            URI home = MergeSceneFiles.uri(scene.file());
            SceneTree other = MergeSceneFiles.tree(file, home);
            return ChangeOutlines.between(
                    at(scene.file(), SceneTreeWriter.scene(other)),
                    scene,
                    MergeSceneFiles.compare(file, other, SceneTreeReader.read(scene.archive(), "this tab")),
                    Meaning.CHANGED);
        });
    }

    /** Marks what is in conflict, and where their side has it. */
    static ViewportChanges ofConflicts(FileDocument tab) {
        return new ViewportChanges(tab, tab.session().changeMarks().conflicts, scene -> {
            SceneTree ours = SceneTreeReader.read(scene.archive(), "this tab");
            SceneTree theirs = ConflictResolver.pick(ours, ours.conflicts(), MergeSide.THEIRS);
            return ChangeOutlines.between(
                    at(scene.file(), SceneTreeWriter.scene(theirs)),
                    scene,
                    ours.conflicts().stream().map(MergeConflict::asDifference).toList(),
                    Meaning.CONFLICT);
        });
    }

    private static LevelImporter.Read at(Path file, byte[] scene) {
        return new LevelImporter.Read(file, scene, "", List.of(), null);
    }

    /** Works the marks out again. A scene that cannot be drawn has none, and the lists still say what differs. */
    void refresh() {
        Path file = Objects.requireNonNullElse(tab.path(), Path.of("untitled.scene.json"));
        runner.run(() -> tab.onWorld(world ->
                        SceneTreeWriter.encode(world, SceneFormat.NAME, MergeSceneFiles.uri(file), PrefabForm.LINKED))
                .thenCompose(scene -> UserFeedback.quietly(progress -> finder.in(at(file, scene))))
                .exceptionally(undrawable -> List.of())
                .thenAccept(found -> {
                    if (!runner.isOutdated()) {
                        marks.set(found);
                    }
                }));
    }

    void clear() {
        runner.cancel();
        marks.set(List.of());
    }
}
