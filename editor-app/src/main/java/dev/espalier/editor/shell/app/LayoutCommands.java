package dev.espalier.editor.shell.app;

import static dev.espalier.editor.document.session.EditorCommand.Menu.VIEW;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.shell.docking.LayoutPreset;
import dev.espalier.editor.shell.workbench.Workbench;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** The commands that switch and reset the layout of the tab in front. */
final class LayoutCommands {
    private final ObservableValue<Workbench> bench;
    private final ObservableValue<LayoutPreset> preset;
    private final List<EditorCommand> group = new ArrayList<>();

    LayoutCommands(ObservableValue<Workbench> bench) {
        this.bench = bench;
        preset = bench.flatMap(Workbench::preset);
        for (LayoutPreset each : LayoutPreset.values()) {
            group.add(VIEW.command(
                    each.title() + " Layout",
                    ActiveDocumentState.when(preset, now -> now != each),
                    () -> bench.getValue().choose(each)));
        }
        group.add(VIEW.command(
                "Reset Layout",
                ActiveDocumentState.when(bench, any -> true),
                () -> bench.getValue().docks().reset()));
    }

    List<EditorCommand> group() {
        return group;
    }

    /** A button for each layout, of which that of the tab in front is down. */
    Node switcher() {
        HBox row = Widgets.row("layout-switcher");
        for (LayoutPreset each : LayoutPreset.values()) {
            ToggleButton button = Widgets.described(new ToggleButton(each.title()), each.title() + " layout");
            button.setFocusTraversable(false);
            button.setMinWidth(Region.USE_PREF_SIZE);
            button.setOnAction(event -> {
                button.setSelected(true);
                bench.getValue().choose(each);
            });
            preset.subscribe(now -> button.setSelected(now == each));
            row.getChildren().add(button);
        }
        return row;
    }
}
