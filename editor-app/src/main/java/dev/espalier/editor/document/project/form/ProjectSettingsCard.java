package dev.espalier.editor.document.project.form;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.ProjectSettings.Os;
import dev.espalier.editor.shell.commands.ModalOverlay;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import dev.espalier.editor.ui.widgets.FormGrid;
import dev.espalier.editor.ui.widgets.FormValidation;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.nio.file.Files;
import javafx.beans.property.StringProperty;
import javafx.event.ActionEvent;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The form that edits {@code espalier.json}. */
public final class ProjectSettingsCard {
    static final int WIDTH = 640;
    private static final int FILES_PAGE = 1;

    private final ModalOverlay overlay;

    private final Project project;
    private final ProjectSettingsDraft draft;
    private final Label errorLabel = Widgets.styled(Widgets.note("", WIDTH), "danger");

    private final FormValidation validation = new FormValidation(errorLabel);

    private ProjectSettingsCard(ModalOverlay overlay, Project project) {
        this.overlay = overlay;

        this.project = project;
        draft = new ProjectSettingsDraft(project.settings());
    }

    /** The reason, which may be empty, says why the form opened by itself. */
    public static void show(ModalOverlay overlay, Project project, Schema world, String reason) {
        new ProjectSettingsCard(overlay, project).show(world, reason);
    }

    /** Opens on the page that maps types, which offers those of the world in front too. */
    public static void showMapping(ModalOverlay overlay, Project project, Schema world) {
        TabPane pages = new ProjectSettingsCard(overlay, project).show(world, "");
        pages.getSelectionModel().selectLast();
        FocusTraversal.enter(pages.getSelectionModel().getSelectedItem().getContent());
    }

    private TabPane show(Schema world, String reason) {
        TextField command = Widgets.textField("Run command", "./gradlew run", draft.command(Os.DEFAULT));
        TabPane pages = new TabPane(
                page("Running", running(command)),
                page("Files and units", files()),
                page("The game's types", new TypeMappingPage(project, draft, world)));
        pages.setAccessibleText("Settings");
        pages.getStyleClass().add(Styles.DENSE);
        pages.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        pages.setPrefWidth(WIDTH);
        errorLabel.setText(reason);
        Button save = Widgets.styled(Widgets.button("Save settings", () -> save(pages)), Styles.ACCENT);
        // Enter in a text box saves, except on the last page, whose choosers search as one types.
        pages.getTabs()
                .subList(0, FILES_PAGE + 1)
                .forEach(page -> page.getContent().addEventHandler(ActionEvent.ACTION, event -> {
                    if (event.getTarget() instanceof TextField) {
                        save(pages);
                    }
                }));
        overlay.openForm(
                "Settings of " + project.name(),
                new VBox(8, pages, errorLabel),
                command,
                Widgets.spacer(),
                Widgets.button("Cancel", overlay::close),
                save);
        return pages;
    }

    private static Tab page(String title, Node content) {
        VBox padded = new VBox(content);
        padded.setPadding(new Insets(12, 2, 2, 2));
        return new Tab(title, padded);
    }

    private Node running(TextField command) {
        FormGrid grid = new FormGrid();
        grid.row("Run command", command);
        grid.row("On Windows", Widgets.textField("Run command on Windows", "The same", draft.command(Os.WINDOWS)));
        grid.row("On macOS", Widgets.textField("Run command on macOS", "The same", draft.command(Os.MACOS)));
        grid.row("On Linux", Widgets.textField("Run command on Linux", "The same", draft.command(Os.LINUX)));
        return new VBox(
                10,
                grid,
                Widgets.note(
                        "Play runs this in " + project.folder() + ". The game learns which scene to load from"
                                + " Launch.scene(), and shows itself with Inspector.attach(world).",
                        WIDTH));
    }

    private Node files() {
        FormGrid grid = new FormGrid();
        CheckBox yUp = new CheckBox("Points up, as in libGDX");
        yUp.setAccessibleText("The y axis points up");
        yUp.selectedProperty().bindBidirectional(draft.yUp);
        checkedRow(grid, "Asset folder", "assets", ".", draft.assets);
        checkedRow(grid, "Schema file", "schema", "game.schema.json", draft.schema);
        checkedRow(grid, "Pixels per unit", "pixelsPerUnit", "1", draft.pixelsPerUnit);
        grid.row("Y axis", yUp);
        checkedRow(grid, "Export on save", "tiledExport", "None, or such as maps/{name}.tmx", draft.tiledExport);
        int types = project.gameTypes().types().size();
        return new VBox(
                10,
                grid,
                Widgets.note(
                        "Paths start at the project's folder. The schema has "
                                + DisplayText.count(types, "type", "types")
                                + ". To write it, attach to the game and use File > Project > Export the Game's Schema,"
                                + " or run espalier schema.",
                        WIDTH));
    }

    private void checkedRow(FormGrid grid, String caption, String key, String prompt, StringProperty text) {
        validation.check(grid.row(caption, Widgets.textField(caption, prompt, text)), () -> {
            try {
                draft.check(key, text.get());
            } catch (ValueException e) {
                throw new IllegalArgumentException(caption + ": " + e.problem(), e);
            }
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure is shown in the form.
    private void save(TabPane pages) {
        if (!validation.isValid()) {
            pages.getSelectionModel().select(FILES_PAGE);
            return;
        }
        UserFeedback.quietly(progress -> {
                    String assets = draft.applyTo(project.settings()).assets();
                    if (!assets.equals(project.settings().assets())
                            && !Files.isDirectory(project.folder().resolve(assets))) {
                        throw new IOException("the asset folder " + assets + " does not exist");
                    }
                    ProjectFiles.update(project.file(), draft::applyTo);
                    return true;
                })
                .whenComplete((saved, failure) -> {
                    if (failure != null) {
                        errorLabel.setText(Project.FILE_NAME + ": " + UserFeedback.describe(failure));
                    } else {
                        overlay.close();
                    }
                });
    }
}
