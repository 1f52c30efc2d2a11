package dev.espalier.editor.shell.app;

import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.form.NewProjectCard;
import dev.espalier.editor.shell.commands.ModalOverlay;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Asks for a new project's folder and art, and opens it. */
record NewProjectAction(WindowServices services, ModalOverlay overlay) implements Runnable {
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

    private void open(Project project) {
        services.feedback.announce("Made the project " + project.name());
        if (frontFolder().filter(folder -> folder.startsWith(project.folder())).isEmpty()) {
            services.opener.open(List.of(project.file()));
        }
    }

    private Optional<Path> frontFolder() {
        return services.workspace
                .active()
                .get()
                .filter(FileDocument.class::isInstance)
                .map(EditorDocument::folder);
    }
}
