package dev.espalier.editor.shell.app;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.FILE;

import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.ArtList;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectArtFile;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.document.project.form.ComponentTypesCard;
import dev.espalier.editor.document.project.form.ProjectSettingsCard;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.game.launch.SampleProject;
import dev.espalier.editor.shell.commands.ModalOverlay;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.SchemaFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import javafx.beans.binding.BooleanExpression;
import org.jspecify.annotations.Nullable;

/** The commands that make, open and edit projects. */
final class ProjectCommands {
    private static final String MENU = "Project > ";

    private final WindowServices services;
    private final ActiveDocumentState front;
    private final ModalOverlay overlay;
    private final List<EditorCommand> group;

    ProjectCommands(WindowServices services, ActiveDocumentState front, ModalOverlay overlay) {
        this.services = services;
        this.front = front;
        this.overlay = overlay;
        BooleanExpression inProject = ActiveDocumentState.when(
                front.document.flatMap(it -> it.session().project()), Optional::isPresent);
        group = List.of(
                FILE.command(MENU + "New Project…", ALWAYS, this::create),
                FILE.command(MENU + "New Project from the Dungeon Sample…", ALWAYS, this::copySample),
                FILE.command(MENU + "Open Project…", "Shortcut+Shift+O", ALWAYS, this::open),
                FILE.command(
                        MENU + "Settings…",
                        "Shortcut+Comma",
                        inProject,
                        onProject((document, project) -> edit(project, ""))),
                FILE.command(
                        MENU + "Component Types…",
                        inProject,
                        onProject((document, project) -> ComponentTypesCard.show(overlay, services.prompts, project))),
                FILE.command(
                        MENU + "Map the Game's Types…",
                        inProject,
                        onProject((document, project) -> ProjectSettingsCard.showMapping(
                                overlay, project, document.session().schema().getValue()))),
                FILE.command(
                        MENU + "Export the Game's Schema",
                        inProject.and(front.live).and(front.reachable),
                        onProject(this::exportSchema)));
    }

    List<EditorCommand> group() {
        return group;
    }

    /** Runs on the project as it is on disk now, which a form may have changed a moment ago. */
    private Runnable onProject(BiConsumer<EditorDocument, Project> action) {
        return front.acting(document -> {
            Path folder = document.folder();
            services.feedback.reportFailure(
                    "Could not read the project",
                    UserFeedback.quietly(progress -> ProjectFiles.around(folder))
                            .thenAccept(found -> found.ifPresent(project -> action.accept(document, project))));
        });
    }

    void edit(Project project, String reason) {
        Schema world = services.workspace
                .active()
                .get()
                .map(document -> document.session().schema().getValue())
                .orElse(project.gameTypes());
        ProjectSettingsCard.show(overlay, project, world, reason);
    }

    private @Nullable Path chooseFolder(String title) {
        return services.prompts.folder(
                title,
                services.workspace.active().get().map(EditorDocument::folder).orElse(null));
    }

    void create() {
        new NewProjectAction(services, overlay).run();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Background work and opening report their own failures.
    void copySample() {
        Path chosen = chooseFolder("Choose an empty folder for the dungeon's files");
        if (chosen != null) {
            services.feedback
                    .inBackground("Copying the dungeon", progress -> {
                        SampleProject.copyTo(chosen);
                        return chosen;
                    })
                    .thenCompose(services.opener::open);
        }
    }

    private void open() {
        Optional.ofNullable(chooseFolder("Choose the project's folder"))
                .map(List::of)
                .ifPresent(services.opener::open);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Background work reports its own failure.
    private void exportSchema(EditorDocument game, Project project) {
        Schema schema = game.session().schema().getValue();
        Path file = project.schemaFile();
        // A project may be untrusted, so its settings alone must not decide which file is replaced.
        if (!file.startsWith(project.folder()) || !file.toString().endsWith(".json") || file.equals(project.file())) {
            services.feedback.fail(
                    "The schema is exported only to a .json file of its own inside the project, not to " + file);
            return;
        }
        CompletableFuture<ArtListing> art =
                game.session().info().getValue().capabilities().contains(GameMessages.PICTURE)
                        ? game.session().call(new ArtList())
                        : null;
        services.feedback
                .inBackground("Writing " + file.getFileName(), progress -> {
                    Files.createDirectories(
                            ProjectWriteGuard.inside(project.folder(), file).getParent());
                    if (art != null) {
                        ProjectArtFile.write(project, UiFutures.await(art));
                    }
                    SchemaFiles.write(schema, file);
                    return schema.types().size();
                })
                .thenAccept(count -> services.feedback.announce("Wrote " + DisplayText.count(count, "type", "types")
                        + " to " + file + (art == null ? "" : ", and the list of art beside it")));
    }
}
