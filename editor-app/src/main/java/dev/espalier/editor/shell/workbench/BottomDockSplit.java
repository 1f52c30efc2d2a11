package dev.espalier.editor.shell.workbench;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.VIEW;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.shell.workbench.SideDockSplit.Fit;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Objects;
import javafx.beans.property.DoubleProperty;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The split between the centre and the bottom dock, which can fold to its tabs or take most of the height. */
final class BottomDockSplit {
    private final SideDockSplit split;
    private final List<EditorCommand> commands;

    BottomDockSplit(PanelDock centre, PanelDock bottom, DoubleProperty size) {
        StackPane part = new StackPane(Widgets.styled(bottom.node(), "bottom-dock"));
        split = new SideDockSplit(centre.node(), Side.BOTTOM, part, size);
        EditorCommand fold = command("Fold or Unfold", "Shortcut+J", Fit.FOLDED);
        EditorCommand enlarge = command("Enlarge or Restore", "Shortcut+Shift+J", Fit.LARGE);
        commands = List.of(fold, enlarge);
        HBox buttons = Widgets.row(
                "dock-buttons",
                button(enlarge, Fit.LARGE, Feather.MAXIMIZE_2, "Enlarge", Feather.MINIMIZE_2, "Restore"),
                button(fold, Fit.FOLDED, Feather.CHEVRON_DOWN, "Fold", Feather.CHEVRON_UP, "Unfold"));
        buttons.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        bottom.node().setMinHeight(0);
        StackPane.setAlignment(buttons, Pos.TOP_RIGHT);
        part.getChildren().add(buttons);
        split.fit.subscribe(fit -> bottom.setFolded(fit == Fit.FOLDED));
        bottom.node().addEventFilter(MouseEvent.MOUSE_CLICKED, click -> unfold());
        bottom.node().getSelectionModel().selectedItemProperty().subscribe(this::unfold);
    }

    Region node() {
        return split;
    }

    List<EditorCommand> commands() {
        return commands;
    }

    void unfold() {
        if (split.fit.get() == Fit.FOLDED) {
            reset();
        }
    }

    void reset() {
        split.fit.set(Fit.USUAL);
    }

    private EditorCommand command(String title, String keys, Fit fit) {
        return VIEW.command("Bottom Dock > " + title, keys, ALWAYS, () -> split.toggle(fit));
    }

    private Button button(EditorCommand command, Fit fit, Ikon icon, String verb, Ikon backIcon, String backVerb) {
        Button button = Widgets.iconButton(icon, verb, command.action());
        button.setFocusTraversable(false);
        String keys = Objects.requireNonNull(command.shortcut()).getDisplayText();
        split.fit.subscribe(now -> {
            button.setGraphic(new FontIcon(now == fit ? backIcon : icon));
            button.setAccessibleText((now == fit ? backVerb : verb) + " the bottom dock");
            button.getTooltip().setText(button.getAccessibleText() + " (" + keys + ")");
        });
        return button;
    }
}
