package dev.espalier.editor.document.files;

import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.scene.DefinitionFiles;
import dev.espalier.editor.scene.LdtkLevelSplitter;
import dev.espalier.editor.scene.importing.MapDefinitions;
import dev.espalier.editor.scene.tiled.TiledWorldFile;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes a scene for each level of an LDtk project, and its definitions as types and prefabs, and shows the world. */
public record LdtkLevelsImport(Workspace workspace, UserPrompts prompts, UserFeedback feedback, DocumentOpener opener) {
    private record Imported(
            Path source, LdtkLevelSplitter.Split split, DefinitionFiles.Written defined, List<String> warnings) {}

    /** Asks for the LDtk project, and then for a folder. */
    public void choose() {
        Path start = workspace.active().get().map(EditorDocument::folder).orElse(null);
        prompts.filesToOpen("LDtk project to import", start).stream()
                .findFirst()
                .ifPresent(this::run);
    }

    /** Asks for a folder. The tab of the same LDtk project is closed afterwards, unless it has been edited. */
    public void run(Path ldtk) {
        Path start = Stream.concat(workspace.active().get().stream(), workspace.documents().stream())
                .flatMap(tab -> tab.session().project().getValue().stream())
                .map(Project::assets)
                .findFirst()
                .orElse(ldtk.getParent());
        Path folder = prompts.folder("Folder for the levels of " + DocumentFileNames.of(ldtk), start);
        if (folder != null) {
            var unused = feedback.inBackground(
                            "Importing " + DocumentFileNames.of(ldtk), progress -> write(ldtk, folder))
                    .thenAccept(imported -> show(folder, imported));
        }
    }

    private static Imported write(Path ldtk, Path folder) throws IOException {
        LdtkLevelSplitter.Split split = LdtkLevelSplitter.split(ldtk, folder);
        MapDefinitions definitions = DefinitionFiles.read(ldtk);
        List<String> warnings = new ArrayList<>(definitions.warnings());
        split.warnings().forEach(problem -> warnings.add(problem.message()));
        split.write(false);
        // Types, renames and searches of all levels need a project.
        if (ProjectFiles.locate(folder).isEmpty()) {
            ProjectFiles.update(folder.resolve(Project.FILE_NAME), UnaryOperator.identity());
        }
        return new Imported(
                DocumentFileNames.canonical(ldtk),
                split,
                DefinitionFiles.write(definitions, folder.toAbsolutePath()),
                warnings);
    }

    private void show(Path folder, Imported imported) {
        String done = "Imported " + DisplayText.count(imported.split.levels().size(), "level", "levels") + " into "
                + folder.getFileName() + ". " + imported.defined.summary();
        if (imported.warnings.isEmpty()) {
            feedback.announce(done);
        } else {
            feedback.warn(done + ". " + DisplayText.count(imported.warnings.size(), "warning", "warnings") + ": "
                    + imported.warnings.get(0));
        }
        workspace
                .documents(FileDocument.class)
                .filter(tab -> tab.stored() == null
                        && imported.source.equals(tab.importedFrom())
                        && tab.session().history().state().getValue().steps().isEmpty())
                .toList()
                .forEach(workspace::discard);
        opener.open(imported.split.files().keySet().stream()
                .filter(TiledWorldFile::matches)
                .limit(1)
                .toList());
    }
}
