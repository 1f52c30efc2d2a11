package dev.espalier.editor.panels.tables.console;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.document.session.PlatformKeys;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.tables.console.QueryCompletions.Choice;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;

/** A popup that offers types, fields and constants under a box during typing, and on Ctrl+Space or its macOS form. */
public final class CompletionPopup {
    private static final int ROWS = 8;
    private static final List<Choice> QUERY_WORDS = List.of(
            new Choice("name", "name ~ \"gob\""),
            new Choice("entity", "entity == 12v3"),
            new Choice("ChildOf", "ChildOf(/Level)"),
            new Choice("kind", "kind == Bullet"),
            new Choice("cluster", "cluster == \"cave\""),
            new Choice("disabled", "or disabled(Type)"),
            new Choice("unloaded", ""),
            new Choice("prefab", ""));

    private static final List<Choice> EDIT_WORDS = List.of(
            new Choice("add", "a component"),
            new Choice("remove", "a component"),
            new Choice("enable", ""),
            new Choice("disable", ""),
            new Choice("delete", "with their children"));

    private final TextField box;
    private final WorldSession session;
    private final List<Choice> words;
    private final Popup popup = new Popup();
    // Not a ListView, which would take the caret's keys from the box.
    private final VBox rows = Widgets.styled(new VBox(), "completions");
    private QueryCompletions offered = new QueryCompletions(0, List.of());
    private int chosen;

    CompletionPopup(TextField box, WorldSession session, List<Choice> words) {
        this.box = box;
        this.session = session;
        this.words = words;
        rows.setAccessibleText("Completions");
        rows.getStylesheets().add(EditorTheme.sheet(CompletionPopup.class, "console.css"));
        popup.getContent().add(rows);
        popup.setAutoHide(true);
        popup.addEventFilter(KeyEvent.KEY_PRESSED, this::steer);
        box.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (PlatformKeys.isModifiedSpace(key)) {
                offer(true);
                key.consume();
            } else if (key.getCode() == KeyCode.BACK_SPACE && popup.isShowing()) {
                Platform.runLater(() -> offer(false));
            }
        });
        box.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            // Option+Space also types a non-breaking space, which does not belong in a query.
            if (PlatformKeys.isMac() && key.isAltDown() && key.getCharacter().matches("\\h")) {
                key.consume();
            } else if (!key.isControlDown() && key.getCharacter().chars().anyMatch(c -> !Character.isISOControl(c))) {
                Platform.runLater(() -> offer(false));
            }
        });
        box.caretPositionProperty().subscribe(popup::hide);
        box.focusedProperty().subscribe(popup::hide);
    }

    /** Completes query text. {@code more} are further words that a term may start with, each with its explanation. */
    public static void forQueries(TextField box, WorldSession session, Map<String, String> more) {
        List<Choice> words = new ArrayList<>();
        new TreeMap<>(more).forEach((word, detail) -> words.add(new Choice(word, detail)));
        words.addAll(QUERY_WORDS);
        new CompletionPopup(box, session, words);
    }

    /** Completes in a box that takes a {@link BulkEdit}. */
    public static void forEdits(TextField box, WorldSession session) {
        new CompletionPopup(box, session, EDIT_WORDS);
    }

    private void steer(KeyEvent key) {
        switch (key.getCode()) {
            case DOWN -> choose(chosen + 1);
            case UP -> choose(chosen - 1);
            case TAB, ENTER -> accept(chosen);
            case ESCAPE -> popup.hide();
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void offer(boolean asked) {
        String typed = box.getText(0, box.getCaretPosition());
        offered = QueryCompletions.after(typed, session.schema().getValue(), words);
        boolean begun = offered.start() < typed.length() || typed.matches("(?s).*(\\.|= )");
        Point2D under = box.localToScreen(0, box.getHeight() + 2);
        if (offered.choices().isEmpty() || !(asked || begun) || under == null || !box.isFocused()) {
            popup.hide();
        } else {
            choose(0);
            popup.show(box, under.getX(), under.getY());
        }
    }

    private void choose(int index) {
        int count = offered.choices().size();
        chosen = Math.floorMod(index, count);
        int first = Math.max(0, Math.min(chosen - ROWS / 2, count - ROWS));
        rows.getChildren().clear();
        for (int i = first; i < Math.min(count, first + ROWS); i++) {
            rows.getChildren().add(row(i));
        }
    }

    private HBox row(int index) {
        Choice choice = offered.choices().get(index);
        HBox row = Widgets.row(
                index == chosen ? "chosen" : "offered",
                Widgets.wholeLabel(choice.text()),
                Widgets.label(choice.detail(), Styles.TEXT_MUTED));
        row.setOnMouseClicked(click -> accept(index));
        return row;
    }

    private void accept(int index) {
        popup.hide();
        box.replaceText(
                offered.start(),
                box.getCaretPosition(),
                offered.choices().get(index).text());
    }
}
