package dev.espalier.editor.document.project.form;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.document.files.UserPrompts;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectCreator;
import dev.espalier.editor.shell.commands.ModalOverlay;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.FormGrid;
import dev.espalier.editor.ui.widgets.Widgets;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The form for a new project, which asks for a folder and its art. */
public final class NewProjectCard {
    private static final double WIDTH = 560;

    private final ModalOverlay overlay;
    private final UserPrompts prompts;
    private final Consumer<Project> made;
    private final TextField folder = Widgets.textField("Project folder", "A new folder, or your game's");
    private final TextField art = Widgets.textField("Art", "A folder of images, or one image; optional");
    private final Label error = Widgets.hiddenWhileEmpty(Widgets.styled(Widgets.note("", WIDTH), Styles.DANGER));
    private final BooleanProperty busy = new SimpleBooleanProperty();

    private NewProjectCard(ModalOverlay overlay, UserPrompts prompts, Consumer<Project> made) {
        this.overlay = overlay;
        this.prompts = prompts;
        this.made = made;
    }

    /** {@code suggested} fills in the folder. */
    public static void show(
            ModalOverlay overlay, UserPrompts prompts, @Nullable Path suggested, Consumer<Project> made) {
        new NewProjectCard(overlay, prompts, made).open(suggested);
    }

    private void open(@Nullable Path suggested) {
        folder.setText(Objects.toString(suggested, ""));
        FormGrid grid = new FormGrid();
        grid.row("Folder", chooser(folder, "Choose the project's folder", suggested));
        grid.row("Art", chooser(art, "Choose the folder of the art", suggested));
        Button create = Widgets.styled(Widgets.button("Create project", this::create), Styles.ACCENT);
        create.disableProperty()
                .bind(busy.or(
                        Bindings.createBooleanBinding(() -> folder.getText().isBlank(), folder.textProperty())));
        folder.setOnAction(event -> create.fire());
        art.setOnAction(event -> create.fire());
        overlay.openForm(
                "New project",
                new VBox(
                        10,
                        grid,
                        Widgets.note(
                                "Art from outside the folder is copied into it. Play asks for the game's command when you first press it.",
                                WIDTH),
                        error),
                folder,
                Widgets.spacer(),
                Widgets.button("Cancel", overlay::close),
                create);
    }

    private Node chooser(TextField field, String title, @Nullable Path start) {
        HBox.setHgrow(field, Priority.ALWAYS);
        return Widgets.row("frame-row", field, Widgets.button("Choose…", title, () -> {
            Path chosen = prompts.folder(title, start);
            if (chosen != null) {
                field.setText(chosen.toString());
            }
        }));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure is shown in the form.
    private void create() {
        String where = folder.getText().strip();
        String images = art.getText().strip();
        busy.set(true);
        UserFeedback.quietly(progress -> ProjectCreator.create(path(where), images.isEmpty() ? null : path(images)))
                .whenComplete((project, failure) -> {
                    busy.set(false);
                    if (failure != null) {
                        error.setText("Could not make the project: " + UserFeedback.describe(failure));
                    } else {
                        overlay.close();
                        made.accept(project);
                    }
                });
    }

    /** A window has no working folder that the user could know, so a relative path starts at home. */
    private static Path path(String typed) {
        return Path.of(System.getProperty("user.home")).resolve(typed.replaceFirst("^~([/\\\\]|$)", ""));
    }
}
