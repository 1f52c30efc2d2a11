package dev.espalier.editor.app;

import static dev.espalier.editor.app.DocumentCommands.ALWAYS;
import static dev.espalier.editor.app.DocumentCommands.command;
import static dev.espalier.editor.session.Command.Menu.FILE;

import dev.espalier.editor.commands.Menus;
import dev.espalier.editor.commands.Overlay;
import dev.espalier.editor.document.Document;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.launch.SampleProject;
import dev.espalier.editor.project.Project;
import dev.espalier.editor.project.ProjectFiles;
import dev.espalier.editor.project.WriteGuard;
import dev.espalier.editor.project.form.SettingsCard;
import dev.espalier.editor.project.form.TypesCard;
import dev.espalier.editor.session.Command;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.SchemaFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import javafx.beans.binding.BooleanExpression;
import org.jspecify.annotations.Nullable;

/** The commands that make, open and edit projects. */
final class ProjectCommands {
    private static final String MENU = "Project" + Menus.SUBMENU;

    private final Services services;
    private final Front front;
    private final Overlay overlay;
    private final List<Command> group;

    ProjectCommands(Services services, Front front, Overlay overlay) {
        this.services = services;
        this.front = front;
        this.overlay = overlay;
        BooleanExpression inProject =
                Front.when(front.document.flatMap(it -> it.session().project()), Optional::isPresent);
        group = List.of(
                command(FILE, MENU + "New Project…", "", ALWAYS, this::create),
                command(FILE, MENU + "New Project from the Dungeon Sample…", "", ALWAYS, this::copySample),
                command(FILE, MENU + "Open Project…", "Shortcut+Shift+O", ALWAYS, this::open),
                command(
                        FILE,
                        MENU + "Settings…",
                        "Shortcut+Comma",
                        inProject,
                        onProject((document, project) -> edit(project, ""))),
                command(
                        FILE,
                        MENU + "Component Types…",
                        "",
                        inProject,
                        onProject((document, project) -> TypesCard.show(overlay, services.prompts, project))),
                command(
                        FILE,
                        MENU + "Map the Game's Types…",
                        "",
                        inProject,
                        onProject((document, project) -> SettingsCard.showMapping(
                                overlay, project, document.session().schema().getValue()))),
                command(
                        FILE,
                        MENU + "Export the Game's Schema",
                        "",
                        inProject.and(front.live).and(front.reachable),
                        onProject(this::exportSchema)));
    }

    List<Command> group() {
        return group;
    }

    /** Runs on the project as it is on disk now, which a form may have changed a moment ago. */
    private Runnable onProject(BiConsumer<Document, Project> action) {
        return front.acting(document -> {
            Path folder = document.folder();
            services.feedback.reportFailure(
                    "Could not read the project",
                    Feedback.quietly(progress -> services.projects.around(folder))
                            .thenAccept(found -> found.ifPresent(project -> action.accept(document, project))));
        });
    }

    void edit(Project project, String reason) {
        Schema world = services.workspace
                .active()
                .get()
                .map(document -> document.session().schema().getValue())
                .orElse(project.gameTypes());
        SettingsCard.show(overlay, project, world, reason);
    }

    private @Nullable Path chooseFolder(String title) {
        return services.prompts.folder(
                title, services.workspace.active().get().map(Document::folder).orElse(null));
    }

    /** Creates a project in a folder that the user chooses. An existing project there is kept. */
    @SuppressWarnings("FutureReturnValueIgnored") // Background work and opening report their own failures.
    void create() {
        Path chosen = chooseFolder("Choose the folder of the new project");
        if (chosen != null) {
            services.feedback
                    .inBackground("Making the project", progress -> {
                        Path file = chosen.toRealPath().resolve(Project.FILE_NAME);
                        ProjectFiles.update(file, UnaryOperator.identity());
                        return ProjectFiles.read(file);
                    })
                    .thenCompose(project -> (isInFront(project)
                                    ? CompletableFuture.completedFuture(true)
                                    : services.opener.open(project.file()))
                            .thenRun(() -> edit(project, "")));
        }
    }

    private boolean isInFront(Project project) {
        return services.workspace
                .active()
                .get()
                .filter(FileDocument.class::isInstance)
                .map(Document::folder)
                .filter(folder -> folder.startsWith(project.folder()))
                .isPresent();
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
    private void exportSchema(Document game, Project project) {
        Schema schema = game.session().schema().getValue();
        Path file = project.schemaFile();
        // A project may be untrusted, so its settings alone must not decide which file is replaced.
        if (!file.startsWith(project.folder()) || !file.toString().endsWith(".json") || file.equals(project.file())) {
            services.feedback.fail(
                    "The schema is exported only to a .json file of its own inside the project, not to " + file);
            return;
        }
        services.feedback
                .inBackground("Writing " + file.getFileName(), progress -> {
                    Files.createDirectories(
                            WriteGuard.inside(project.folder(), file).getParent());
                    SchemaFiles.write(schema, file);
                    return schema.types().size();
                })
                .thenAccept(count ->
                        services.feedback.announce("Wrote " + Widgets.count(count, "type", "types") + " to " + file));
    }
}
