package dev.espalier.editor.shell.app;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.files.DocumentOpener;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.document.project.form.NewProjectCard;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.levels.NewLevelFile;
import dev.espalier.editor.panels.viewport.offscreen.LevelThumbnail;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.shell.commands.ModalOverlay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Asks for a new project's folder and art, and opens it. */
record NewProjectAction(WindowServices services, ModalOverlay overlay) implements Runnable {
    private static final String FIRST_LEVEL = "level-1";

    @Override
    public void run() {
        // A scene that is in no project is most likely the start of this one.
        Path suggested = frontFolder()
                .filter(folder -> services.workspace
                        .active()
                        .get()
                        .flatMap(it -> it.session().project().getValue())
                        .isEmpty())
                .orElse(null);
        NewProjectCard.show(overlay, services.prompts, suggested, this::open);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Background work and opening report their own failures.
    private void open(Project project) {
        services.feedback.announce("Made the project " + project.name());
        if (frontFolder().filter(folder -> folder.startsWith(project.folder())).isEmpty()) {
            services.feedback
                    .inBackground("Making the first level", progress -> withALevel(project))
                    .thenCompose(services.opener::open);
        }
    }

    private static Path withALevel(Project project) throws IOException {
        if (!DocumentOpener.levelsIn(project.folder()).isEmpty()) {
            return project.file();
        }
        Path level = ProjectWriteGuard.inside(
                project.folder(), project.assets().resolve(FIRST_LEVEL + AssetFile.SCENE_ENDING));
        if (!Files.exists(level)) {
            BoundingRect area = LevelThumbnail.USUAL_AREA;
            ArchiveFiles.write(level, NewLevelFile.blank(FIRST_LEVEL, area.width(), area.height()));
        }
        return level;
    }

    private Optional<Path> frontFolder() {
        return services.workspace
                .active()
                .get()
                .filter(FileDocument.class::isInstance)
                .map(EditorDocument::folder);
    }
}
