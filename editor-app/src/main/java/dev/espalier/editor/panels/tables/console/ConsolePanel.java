package dev.espalier.editor.panels.tables.console;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.EDIT;
import static dev.espalier.editor.document.session.EditorCommand.Menu.VIEW;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.tables.EntityTablePanel;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanBinding;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The table of a query, with the console's tools around it. */
public final class ConsolePanel implements EditorPanel {

    private final EntityTablePanel table;
    private final ConsoleModel model;
    private final TextField edit = Widgets.textField("Edit for all matches", BulkEdit.FORMS);
    private final MenuButton book = new MenuButton(null, new FontIcon(Feather.CLOCK));
    private final Button allLevels = Widgets.described(new Button("All levels"), "Run this query in all levels");
    private final BooleanBinding answered;
    private final BooleanBinding editable;

    public ConsolePanel(WorldSession session) {
        table = EntityTablePanel.ofQuery(session);
        model = new ConsoleModel(
                session, table.answered(), EspalierHome.directory().resolve("queries.json"));
        answered = table.answered().isNotEmpty();
        editable = answered.and(session.editable());
        CompletionPopup.forQueries(table.box(), session, Map.of());
        CompletionPopup.forEdits(edit, session);
        table.box().focusedProperty().subscribe((before, focused) -> model.remember());
        table.box().addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.UP) {
                recall();
                key.consume();
            } else if (key.getCode() == KeyCode.ENTER) {
                model.remember();
            }
        });
        table.surround(tools(), footer());
    }

    private List<Node> tools() {
        ToggleButton star = toggle("Save this query", Feather.STAR);
        star.disableProperty().bind(answered.not());
        star.setOnAction(event -> model.toggleSaved());
        table.answered().subscribe(expr -> star.setSelected(model.isSaved()));
        book.setAccessibleText("Saved and recent queries");
        book.setTooltip(new Tooltip("Saved and recent queries. Up in the box recalls the recent ones."));
        book.getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT);
        book.setMinWidth(Region.USE_PREF_SIZE);
        model.book.subscribe(now -> {
            star.setSelected(model.isSaved());
            book.getItems().clear();
            now.saved().forEach(expr -> offer(expr, Feather.STAR));
            now.recent().stream()
                    .filter(expr -> !now.saved().contains(expr))
                    .forEach(expr -> offer(expr, Feather.CLOCK));
            if (book.getItems().isEmpty()) {
                book.getItems().add(Widgets.item("Queries that you run or save are listed here", false, () -> {}));
            }
        });
        ToggleButton highlight = toggle("Highlight the matches in the viewport", Feather.EYE);
        highlight.selectedProperty().bindBidirectional(model.highlighting);
        Widgets.present(allLevels, false);
        return List.of(star, book, highlight, allLevels);
    }

    /** Offers to run the query in all of the project's levels. */
    public void onQueryAllLevels(Consumer<String> runner) {
        allLevels.setMinWidth(Region.USE_PREF_SIZE);
        allLevels.setOnAction(event -> runner.accept(table.box().getText()));
        Widgets.present(allLevels, true);
    }

    private Node footer() {

        edit.textProperty().subscribe(() -> model.refusal.set(""));
        HBox.setHgrow(edit, Priority.ALWAYS);
        Button apply = Widgets.button("Apply to all", () -> {
            // Setting the text empties the box's own history, so that Undo takes back the edit and not the typing.
            int caret = edit.getCaretPosition();
            edit.setText(edit.getText());
            edit.positionCaret(caret);
            model.applyToAll(edit.getText());
        });
        apply.disableProperty().bind(editable.not().or(edit.textProperty().isEmpty()));
        edit.setOnAction(event -> apply.fire());
        Label refusal = Widgets.paragraph("", Styles.DANGER);
        refusal.textProperty().bind(model.refusal);
        refusal.setPadding(new Insets(0, 8, 6, 8));
        VBox footer = new VBox(Widgets.row("list-toolbar", edit, apply), refusal);
        footer.visibleProperty().bind(table.box().textProperty().isNotEmpty());
        footer.managedProperty().bind(footer.visibleProperty());
        return footer;
    }

    private static ToggleButton toggle(String name, Ikon icon) {
        return Widgets.styled(
                Widgets.described(new ToggleButton(null, new FontIcon(icon)), name),
                Styles.BUTTON_ICON,
                "console-toggle");
    }

    private void offer(String expr, Ikon icon) {
        MenuItem item = Widgets.item(expr, () -> table.run(expr));
        item.setGraphic(new FontIcon(icon));
        book.getItems().add(item);
    }

    private void recall() {
        List<String> recent = model.book.get().recent();
        if (!recent.isEmpty()) {
            table.run(recent.get((recent.indexOf(table.box().getText()) + 1) % recent.size()));
        }
    }

    @Override
    public Node node() {
        return table.node();
    }

    @Override
    public void setShown(boolean shown) {
        table.setShown(shown);
        if (shown) {
            model.readBook();
        }
    }

    @Override
    public List<EditorCommand> commands() {
        List<EditorCommand> commands = new ArrayList<>(table.commands());
        commands.add(EDIT.command("Edit All Matches", editable, edit::requestFocus));
        commands.add(VIEW.command("Save or Forget This Query", answered, model::toggleSaved));
        commands.add(VIEW.command("Saved and Recent Queries", ALWAYS, book::show));
        commands.add(
                VIEW.command("Highlight Matches", answered, () -> model.highlighting.set(!model.highlighting.get())));
        return commands;
    }

    @Override
    public void close() {
        model.highlighting.set(false);
        table.close();
        editable.dispose();
    }
}
