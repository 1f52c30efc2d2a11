package dev.espalier.editor.document.files;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.FileDocument.Stored;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.SceneViewState;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.editor.scene.merge.GitConflictMarkers;
import dev.espalier.editor.scene.merge.MergeSide;
import dev.espalier.editor.scene.merge.git.MergeSceneFiles;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import dev.espalier.reflect.schema.TypeDef;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A world that was read against its project's types and has no tab yet. Making one blocks on the disk. */
record LoadedFile(
        World world,
        @Nullable Stored stored,
        List<DocumentFinding> findings,
        Optional<Project> project,
        SceneViewState view) {

    static LoadedFile read(Path path) {
        // The stamp is taken before reading, so that a write in between counts as a change.
        FileStamp stamp = FileStamp.of(path);
        Optional<Project> project = ProjectFiles.around(path.getParent());
        byte[] marked = TiledMapFile.isNamedSo(path) ? ArchiveFiles.read(path) : null;
        byte[] map = marked == null ? null : GitConflictMarkers.sideOf(marked, MergeSide.OURS);
        LevelImporter.Read read = map == null ? LevelImporter.read(path) : LevelImporter.read(path, map);
        ArchiveFiles.Opened opened = marked == null || Arrays.equals(marked, map)
                ? MergeSceneFiles.open(read, DocumentFileNames.of(path), typesOf(project))
                : MergeSceneFiles.openMarkedMap(path, marked, DocumentFileNames.of(path), typesOf(project));
        // What cannot be written back, such as an LDtk project, is a new scene.
        Stored stored = read.isImported() ? null : new Stored(stamp, opened.format());
        return new LoadedFile(
                opened.world(),
                read.isTiledMap()
                        ? new Stored(
                                stamp,
                                TiledMapFile.FORMAT,
                                TiledMapFile.of(read, map != null ? map : ArchiveFiles.read(path)))
                        : stored,
                LoadFindings.of(opened),
                project,
                SceneViewState.read(EspalierHome.directory(), path));
    }

    /** A new scene, which reads nothing. */
    static LoadedFile blank(Optional<Project> project) {
        return new LoadedFile(
                ArchiveFiles.newWorld(typesOf(project)), null, List.of(), project, SceneViewState.empty());
    }

    /** Opens bytes as if they were the content of a file, or of none. */
    static ArchiveFiles.Opened open(byte[] bytes, @Nullable Path path, Optional<Project> project) {
        return ArchiveFiles.open(
                bytes,
                path == null ? null : path.toUri(),
                path == null ? "the new scene" : DocumentFileNames.of(path),
                typesOf(project));
    }

    static List<TypeDef> typesOf(Optional<Project> project) {
        return project.map(Project::types).orElse(List.of());
    }

    /** For the UI thread. The title is for a scene that has no file. */
    FileDocument toDocument(UserFeedback feedback, String title) {
        FileDocument document = new FileDocument(new ClientSession(FileClient.of(world), feedback, view), title);
        document.session().setProject(project);
        if (stored != null) {
            document.storedAs(stored);
        }
        document.found(DocumentFinding.LOAD, findings);
        return document;
    }
}
