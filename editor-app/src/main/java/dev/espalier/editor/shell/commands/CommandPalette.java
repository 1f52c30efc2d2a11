package dev.espalier.editor.shell.commands;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Set;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The command palette, which finds a command by a few typed letters and runs it on Enter. */
public final class CommandPalette {
    private static final int ROWS = 11;
    private static final int ROW_HEIGHT = 30;

    private final ModalOverlay overlay;
    private final TextField search = Widgets.textField("Search the commands", "Type a command");
    private final PanelList<EditorCommand> found =
            new PanelList<>("commands", "Matching commands", "No command matches. Try fewer letters.");

    private CommandPalette(ModalOverlay overlay, List<EditorCommand> commands) {
        this.overlay = overlay;
        search.setId("palette-search");
        search.textProperty().subscribe(text -> {
            found.offer(CommandSearch.find(commands, text));
            found.setPrefHeight(Math.max(2, Math.min(ROWS, found.getItems().size())) * ROW_HEIGHT + 4);
        });
        Widgets.onKey(search, Set.of(KeyCode.ENTER), found::chooseSelected);
        found.steerFrom(search, ROWS);
        found.onChoose(this::run);
        found.setPainter((cell, command) -> {
            HBox row = row(command);
            row.getChildren().add(0, Widgets.label(CommandMenuBar.name(command.menu()), "command-menu"));
            cell.setGraphic(row);
            cell.setAccessibleText(command.title());
        });
    }

    public static void open(ModalOverlay overlay, List<EditorCommand> commands) {
        CommandPalette palette = new CommandPalette(overlay, commands);
        overlay.open(Widgets.styled(new VBox(palette.search, palette.found), "palette"), palette.search);
    }

    private void run(EditorCommand command) {
        overlay.close();
        if (command.enabled().get()) {
            command.action().run();
        }
    }

    /** A command's title, and its shortcut if it has one. */
    static HBox row(EditorCommand command) {
        HBox row = Widgets.row("frame-row", Widgets.label(command.title()), Widgets.spacer());
        if (command.shortcut() != null) {
            row.getChildren().add(Widgets.wholeLabel(command.shortcut().getDisplayText(), "key-cap"));
        }
        return row;
    }
}
