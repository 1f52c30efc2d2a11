package dev.espalier.editor.workbench;

import atlantafx.base.controls.ToggleSwitch;
import dev.espalier.editor.session.Panel;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.inspector.internal.client.Request;
import dev.espalier.inspector.internal.client.Requests;
import dev.espalier.inspector.internal.client.Results.SystemRow;
import dev.espalier.inspector.internal.client.WorldClient.Subscription;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.TilePane;
import org.jspecify.annotations.Nullable;

/** A live world's systems in the order they run, each with a switch and a choice of whether a pause stops it. */
final class SystemsPanel implements Panel {
    private record Switches(ToggleSwitch enabled, ToggleButton whilePaused) {}

    private final WorldSession session;
    private final TilePane tiles = Widgets.styled(new TilePane(), "systems");
    private final ScrollPane root = new ScrollPane(tiles);
    private final Label empty = Widgets.hint("This world has no systems. Those that the game adds appear here.");
    private List<SystemRow> rows = List.of();
    private @Nullable Subscription watch;
    private boolean updating;

    SystemsPanel(WorldSession session) {
        this.session = session;
        root.setId("systems");
        root.setAccessibleText("Systems");
        root.setFitToWidth(true);
        tiles.disableProperty().bind(Bindings.not(session.editable()));
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        if (watch != null) {
            watch.close();
        }
        // The tab's banner says why a world does not answer.
        watch = shown ? session.watch(Requests.systems(), this::show, error -> show(rows)) : null;
    }

    private void show(List<SystemRow> now) {
        // The same systems keep their switches, and with them the keyboard's focus.
        if (!names(now).equals(names(rows))) {
            tiles.getChildren().clear();
            now.forEach(
                    row -> tiles.getChildren().add(tile(row, tiles.getChildren().size() + 1)));
        }
        rows = now;
        updating = true;
        for (int i = 0; i < now.size(); i++) {
            Switches switches = (Switches) tiles.getChildren().get(i).getUserData();
            switches.enabled().setSelected(now.get(i).enabled());
            switches.whilePaused().setSelected(now.get(i).runsWhilePaused());
        }
        updating = false;
        root.setContent(now.isEmpty() ? empty : tiles);
    }

    private static List<String> names(List<SystemRow> systems) {
        return systems.stream().map(SystemRow::name).toList();
    }

    private Node tile(SystemRow row, int order) {
        ToggleSwitch toggle = new ToggleSwitch();
        toggle.setSelected(row.enabled());
        toggle.setAccessibleText("Run " + row.name());
        toggle.selectedProperty().subscribe((before, on) -> {
            if (!updating) {
                send(Requests.switchSystem(row.name(), on), "switch " + row.name() + (on ? " on" : " off"));
            }
        });
        HBox tile = new HBox(Widgets.label(Integer.toString(order), "muted", "order"), toggle, new Label(row.name()));
        if (row.feature() != null) {
            tile.getChildren().add(Widgets.label(row.feature(), "muted"));
        }
        ToggleButton whilePaused = Widgets.styled(new ToggleButton("while paused"), "while-paused");
        whilePaused.setAccessibleText("Keep " + row.name() + " running while paused");
        whilePaused.setTooltip(new Tooltip(whilePaused.getAccessibleText()));
        whilePaused.setOnAction(
                event -> send(Requests.runWhilePaused(row.name(), whilePaused.isSelected()), "change " + row.name()));
        tile.getChildren().addAll(Widgets.spacer(), whilePaused);
        tile.setUserData(new Switches(toggle, whilePaused));
        return Widgets.styled(tile, "frame-row");
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The failure is handled here.
    private void send(Request<Long> request, String what) {
        session.call(request).whenComplete((tick, failure) -> {
            if (failure != null) {
                session.report("Could not " + what, failure);
                show(rows);
            }
        });
    }
}
