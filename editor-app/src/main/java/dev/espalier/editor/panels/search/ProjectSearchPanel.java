package dev.espalier.editor.panels.search;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.EDIT;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.search.ProjectSearchModel.Mode;
import dev.espalier.editor.panels.tables.console.BulkEdit;
import dev.espalier.editor.panels.tables.console.CompletionPopup;
import dev.espalier.editor.ui.paging.VirtualRows;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.SearchField;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;

/** Lists the matches of a name or a query in all of a project's levels, or an entity's usages, and edits all matches. */
public final class ProjectSearchPanel implements EditorPanel {
    private final ProjectSearchModel model;
    private final EditorDocument document;
    private final ClientSession session;
    private final TextField box;
    private final TextField edit = Widgets.textField("Edit for all matches in all levels", BulkEdit.FORMS);

    private final ObjectProperty<Mode> chosenMode = new SimpleObjectProperty<>(Mode.NAME);
    private final Label status = Widgets.wholeLabel("", "muted");
    private final Label problem = Widgets.hiddenWhileEmpty(Widgets.paragraph("", Styles.DANGER));
    private final Button apply = Widgets.button("Apply to all", "Apply to all matches in all levels", this::apply);
    private final HBox footer = Widgets.row("list-toolbar", edit, apply);
    private final PanelList<ProjectMatches.Row> list = new PanelList<>("project-matches", "Matches in all levels", "");
    private final Label placeholder = Widgets.hint("");
    private final BorderPane root = new BorderPane(list);
    private final EditorCommand findUsages;
    private Subscription following = Subscription.EMPTY;
    private Runnable raiser = () -> {};
    private boolean shown;

    public ProjectSearchPanel(ProjectSearchModel model, EditorDocument document) {
        this.model = model;
        this.document = document;
        session = document.session();
        box = new SearchField("Search all levels", "", Feather.SEARCH, typed -> {
            if (!typed.equals(model.text.get())) {
                search(chosenMode.get(), typed);
            }
        });
        Widgets.onKey(box, Set.of(KeyCode.DOWN), () -> {
            list.requestFocus();
            list.getSelectionModel().selectFirst();
        });
        CompletionPopup.forEdits(edit, session);
        edit.setOnAction(event -> apply.fire());
        edit.textProperty().subscribe(this::update);
        HBox.setHgrow(edit, Priority.ALWAYS);
        HBox.setMargin(status, new Insets(0, 6, 0, 6));
        problem.setPadding(new Insets(0, 8, 6, 8));
        list.setPlaceholder(placeholder);
        list.setPainter(ProjectSearchPanel::paint);
        list.onChoose(row -> session.reportFailure("Could not show " + row.name(), model.show(row)));
        root.setTop(new VBox(Widgets.row("list-toolbar", modeButtons(), box, status), problem));
        root.setBottom(footer);
        root.getStylesheets().add(EditorTheme.sheet(VirtualRows.class, "lists.css"));
        findUsages = EDIT.command(
                "Find Usages",
                "Shift+F12",
                Bindings.createBooleanBinding(
                        () -> document instanceof FileDocument file
                                && file.path() != null
                                && session.selection().primary() != null,
                        session.selection().entities(),
                        document.title()),
                this::findUsages);
    }

    private Node modeButtons() {
        Consumer<Mode> choose = how -> {
            search(how, box.getText());
            // Typing would otherwise reach the viewport's plain keys.
            box.requestFocus();
        };
        HBox buttons = new HBox(
                Widgets.selector(
                        Widgets.styled(new ToggleButton("Name"), Styles.LEFT_PILL, Styles.SMALL),
                        chosenMode,
                        Mode.NAME,
                        choose),
                Widgets.selector(
                        Widgets.styled(new ToggleButton("Query"), Styles.RIGHT_PILL, Styles.SMALL),
                        chosenMode,
                        Mode.QUERY,
                        choose));
        buttons.setAlignment(Pos.CENTER);
        buttons.setMinWidth(HBox.USE_PREF_SIZE);
        HBox.setMargin(buttons, new Insets(0, 4, 0, 0));
        return buttons;
    }

    /** Sets what brings this panel to the front. */
    public void onRaise(Runnable action) {
        raiser = action;
        model.setRaiser(document, action);
    }

    public void searchNames(String text) {
        start(Mode.NAME, text);
    }

    public void runQuery(String expr) {
        start(Mode.QUERY, expr);
    }

    private void start(Mode how, String text) {
        search(how, text);
        raiser.run();
        box.requestFocus();
    }

    private void search(Mode how, String text) {
        model.usages.set(Optional.empty());
        model.mode.set(how);
        model.text.set(text);
        model.search(document);
    }

    public EditorCommand findUsagesCommand() {
        return findUsages;
    }

    private void findUsages() {
        model.text.set("");
        session.reportFailure(
                "Could not find the usages",
                model.findUsages(
                                (FileDocument) document,
                                Objects.requireNonNull(session.selection().primary()))
                        .thenRun(raiser));
    }

    private void apply() {
        // Undo is to take back the edit, and not the typing in the box.
        list.requestFocus();
        model.applyToAll(document, edit.getText());
    }

    private static void paint(ListCell<ProjectMatches.Row> cell, ProjectMatches.Row row) {
        String level = AssetFile.stem(row.address().file());
        cell.setGraphic(Widgets.row(
                "frame-row",
                Widgets.wholeLabel(level + " ›", "link"),
                Widgets.wholeLabel(DisplayText.oneLine(row.name())),
                Widgets.label(DisplayText.oneLine(row.detail()), "muted")));
        cell.setAccessibleText(row.name() + " in " + level);
    }

    private void update() {
        ProjectMatches matches = model.matches.get();
        Optional<ProjectSearchModel.Usages> usages = model.usages.get();
        boolean idle = usages.isEmpty() && model.answered.get().isEmpty();
        box.setPromptText(model.mode.get() == Mode.NAME ? "Part of a name" : "A query, such as Chest.score > 10");
        status.setText(
                model.busy.get()
                        ? "Searching…"
                        : idle
                                ? ""
                                : usages.map(it -> "Usages of " + it.name() + ": ")
                                                .orElse("")
                                        + matches.summary());
        placeholder.setText(
                model.busy.get()
                        ? ""
                        : idle
                                ? "Searches every level of the project, open or not."
                                : usages.isPresent() ? "Nothing refers to it." : "No entity matches.");
        List<String> skipped = matches.skipped();
        problem.setText(
                !model.refusal.get().isEmpty() || skipped.isEmpty()
                        ? model.refusal.get()
                        : "Not searched: " + skipped.get(0)
                                + (skipped.size() > 1 ? " (and " + (skipped.size() - 1) + " more)" : ""));
        Widgets.present(footer, !model.answered.get().isEmpty());
        apply.setDisable(model.busy.get() || edit.getText().isBlank() || matches.total() == 0);
        if (!list.getItems().equals(matches.rows())) {
            list.getItems().setAll(matches.rows());
        }
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean show) {
        if (show == shown) {
            return;
        }
        shown = show;
        following.unsubscribe();
        following = Subscription.EMPTY;
        if (show) {
            following = Subscription.combine(
                    model.mode.subscribe(chosenMode::set),
                    model.text.subscribe(text -> {
                        if (!text.equals(box.getText())) {
                            box.setText(text);
                        }
                    }),
                    model.matches.subscribe(this::update),
                    model.busy.subscribe(this::update),
                    model.refusal.subscribe(this::update),
                    session.history()
                            .state()
                            .map(state -> List.of(state.steps(), state.done()))
                            .subscribe(position -> model.search(document)));
            update();
        }
    }

    @Override
    public List<EditorCommand> commands() {
        return List.of(
                EDIT.command(
                        "Find in All Levels",
                        "Shortcut+Shift+F",
                        ALWAYS,
                        () -> start(model.mode.get(), model.text.get())),
                findUsages);
    }

    @Override
    public void close() {
        setShown(false);
        model.setRaiser(document, null);
    }
}
