package dev.espalier.editor.shell.commands;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The command palette, which finds a command by a few typed letters and runs it on Enter. */
public final class CommandPalette {
    private static final int ROWS = 11;
    private static final int ROW_HEIGHT = 30;

    private final ModalOverlay overlay;
    private final TextField search = new TextField();
    private final ListView<EditorCommand> found = new ListView<>();

    private CommandPalette(ModalOverlay overlay, List<EditorCommand> commands) {
        this.overlay = overlay;
        search.setId("palette-search");
        search.setPromptText("Type a command");
        search.setAccessibleText("Search the commands");
        search.textProperty().subscribe(text -> {
            found.getItems().setAll(CommandSearch.find(commands, text));
            found.setPrefHeight(Math.max(2, Math.min(ROWS, found.getItems().size())) * ROW_HEIGHT + 4);
            found.getSelectionModel().selectFirst();
            found.scrollTo(0);
        });
        search.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        found.setAccessibleText("Matching commands");
        found.setFocusTraversable(false);
        found.setFixedCellSize(ROW_HEIGHT);
        found.setPlaceholder(Widgets.hint("No command matches. Try fewer letters."));
        found.setCellFactory(list -> new Row());
    }

    public static void open(ModalOverlay overlay, List<EditorCommand> commands) {
        CommandPalette palette = new CommandPalette(overlay, commands);
        overlay.open(Widgets.styled(new VBox(palette.search, palette.found), "palette"), palette.search);
    }

    private void pressed(KeyEvent key) {
        switch (key.getCode()) {
            case UP -> move(-1);
            case DOWN -> move(1);
            case ENTER -> run(found.getSelectionModel().getSelectedItem());
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void move(int by) {
        if (!found.getItems().isEmpty()) {
            int row = Math.floorMod(
                    found.getSelectionModel().getSelectedIndex() + by,
                    found.getItems().size());
            found.getSelectionModel().select(row);
            found.scrollTo(Math.max(0, row - ROWS / 2));
        }
    }

    private void run(@Nullable EditorCommand command) {
        if (command != null) {
            overlay.close();
            if (command.enabled().get()) {
                command.action().run();
            }
        }
    }

    private final class Row extends ListCell<EditorCommand> {
        Row() {
            setPrefWidth(0);
            setOnMouseClicked(event -> run(getItem()));
        }

        @Override
        protected void updateItem(@Nullable EditorCommand command, boolean empty) {
            super.updateItem(command, empty);
            setGraphic(null);
            if (command != null) {
                HBox row = new HBox(
                        Widgets.label(CommandMenuBar.name(command.menu()), "command-menu"),
                        Widgets.label(command.title()),
                        Widgets.spacer());
                if (command.shortcut() != null) {
                    row.getChildren().add(Widgets.wholeLabel(command.shortcut().getDisplayText(), "key-cap"));
                }
                setAccessibleText(command.title());
                setGraphic(Widgets.styled(row, "command-row"));
            }
        }
    }
}
