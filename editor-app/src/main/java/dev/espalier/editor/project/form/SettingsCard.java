package dev.espalier.editor.project.form;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.commands.Cards;
import dev.espalier.editor.commands.Overlay;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.project.Project;
import dev.espalier.editor.project.ProjectFiles;
import dev.espalier.editor.project.ProjectSettings.Os;
import dev.espalier.editor.theme.Focus;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.reflect.schema.Schema;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** The form that edits {@code espalier.json}. */
public final class SettingsCard {
    static final int WIDTH = 640;

    private final Overlay overlay;

    private final Project project;
    private final SettingsDraft draft;
    private final Label complaint = Forms.complaint(WIDTH);

    private SettingsCard(Overlay overlay, Project project) {
        this.overlay = overlay;

        this.project = project;
        draft = new SettingsDraft(project.settings());
    }

    /** The reason, which may be empty, says why the form opened by itself. */
    public static void show(Overlay overlay, Project project, Schema world, String reason) {
        new SettingsCard(overlay, project).show(world, reason);
    }

    /** Opens on the page that maps types, which offers those of the world in front too. */
    public static void showMapping(Overlay overlay, Project project, Schema world) {
        TabPane pages = new SettingsCard(overlay, project).show(world, "");
        pages.getSelectionModel().selectLast();
        Focus.enter(pages.getSelectionModel().getSelectedItem().getContent());
    }

    private TabPane show(Schema world, String reason) {
        TextField command = Forms.text("Run command", "./gradlew run", draft.command(Os.DEFAULT));
        TabPane pages = new TabPane(
                page("Running", running(command)),
                page("Files and units", files()),
                page("The game's types", new MappingPage(project, draft, world)));
        pages.setAccessibleText("Settings");
        pages.getStyleClass().add(Styles.DENSE);
        pages.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        pages.setPrefWidth(WIDTH);
        complaint.setText(reason);
        Button save = Widgets.styled(Widgets.button("Save settings", this::save), Styles.ACCENT);
        Cards.show(
                overlay,
                "Settings of " + project.name(),
                new VBox(8, pages, complaint),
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
        GridPane grid = Forms.grid();
        Forms.row(grid, "Run command", command);
        Forms.row(grid, "On Windows", Forms.text("Run command on Windows", "The same", draft.command(Os.WINDOWS)));
        Forms.row(grid, "On macOS", Forms.text("Run command on macOS", "The same", draft.command(Os.MACOS)));
        Forms.row(grid, "On Linux", Forms.text("Run command on Linux", "The same", draft.command(Os.LINUX)));
        return new VBox(
                10,
                grid,
                Cards.note(
                        "Play runs this in " + project.folder() + ". The game learns which scene to load from"
                                + " Launch.scene(), and shows itself with Inspector.attach(world).",
                        WIDTH));
    }

    private Node files() {
        GridPane grid = Forms.grid();
        CheckBox yUp = new CheckBox("Points up, as in libGDX");
        yUp.setAccessibleText("The y axis points up");
        yUp.selectedProperty().bindBidirectional(draft.yUp);
        Forms.row(grid, "Asset folder", Forms.text("Asset folder", ".", draft.assets));
        Forms.row(grid, "Schema file", Forms.text("Schema file", "game.schema.json", draft.schema));
        Forms.row(grid, "Pixels per unit", Forms.text("Pixels per unit", "1", draft.pixelsPerUnit));
        Forms.row(grid, "Y axis", yUp);
        int types = project.gameTypes().types().size();
        return new VBox(
                10,
                grid,
                Cards.note(
                        "Paths start at the project's folder. The schema has " + Widgets.count(types, "type", "types")
                                + ". To write it, attach to the game and use File > Project > Export the Game's Schema,"
                                + " or run espalier schema.",
                        WIDTH));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure is shown in the form.
    private void save() {
        Feedback.quietly(progress -> {
                    ProjectFiles.update(project.file(), draft::applyTo);
                    return true;
                })
                .whenComplete((saved, failure) -> {
                    if (failure != null) {
                        complaint.setText(Project.FILE_NAME + ": " + Feedback.describe(failure));
                    } else {
                        overlay.close();
                    }
                });
    }
}
