package dev.espalier.editor.files;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.FileDocument.Stored;
import dev.espalier.editor.document.Finding;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.importing.Imports;
import dev.espalier.editor.merge.SceneFiles;
import dev.espalier.editor.project.Project;
import dev.espalier.editor.project.Projects;
import dev.espalier.editor.project.Stamp;
import dev.espalier.editor.project.ViewState;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.discovery.Home;
import dev.espalier.reflect.schema.TypeDef;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A world that was read against its project's types and has no tab yet. Making one blocks on the disk. */
record LoadedFile(
        World world, @Nullable Stored stored, List<Finding> findings, Optional<Project> project, ViewState view) {

    static LoadedFile read(Path path, Projects projects) {
        // The stamp is taken before reading, so that a write in between counts as a change.
        Stamp stamp = Stamp.of(path);
        Optional<Project> project = projects.around(path.getParent());
        Imports.Read read = Imports.read(path);
        ArchiveFiles.Opened opened = SceneFiles.open(read, FileNames.of(path), typesOf(project));
        return new LoadedFile(
                opened.world(),
                // A map is never written back, so it is a new scene.
                read.isImported() ? null : new Stored(path, opened.format(), stamp.modified()),
                LoadFindings.of(opened),
                project,
                ViewState.read(Home.directory(), path));
    }

    /** A new scene, which reads nothing. */
    static LoadedFile blank(Optional<Project> project) {
        return new LoadedFile(ArchiveFiles.newWorld(typesOf(project)), null, List.of(), project, ViewState.empty());
    }

    /** Opens bytes as if they were the content of a file, or of none. */
    static ArchiveFiles.Opened open(byte[] bytes, @Nullable Path path, Optional<Project> project) {
        return ArchiveFiles.open(
                bytes,
                path == null ? null : path.toUri(),
                path == null ? "the new scene" : FileNames.of(path),
                typesOf(project));
    }

    static List<TypeDef> typesOf(Optional<Project> project) {
        return project.map(Project::types).orElse(List.of());
    }

    /** For the UI thread. The title is for a scene that has no file. */
    FileDocument toDocument(Feedback feedback, String title) {
        FileDocument document = new FileDocument(new ClientSession(FileClient.of(world), feedback, view), title);
        document.session().setProject(project);
        if (stored != null) {
            document.storedAs(stored);
        }
        document.found(Finding.LOAD, findings);
        return document;
    }
}
