package dev.espalier.editor.panels.tables;

import atlantafx.base.theme.Tweaks;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ClusterStatus;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.HandleList;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryOrder;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldClusters;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.editor.document.session.ClusterActions;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A world's clusters, each with its size and a button to unload or load it. It takes no room if there are none. */
final class ClusterList extends VBox {
    private static final double ROW = 28;
    private static final int ROWS = 5;

    private final WorldSession session;
    private final ListView<ClusterStatus> list = new ListView<>();
    private final LatestSubscription subscription = new LatestSubscription();

    ClusterList(WorldSession session) {
        this.session = session;
        Label title = Widgets.label("Clusters", "list-status");
        title.setMaxWidth(Double.MAX_VALUE);
        list.setAccessibleText("Clusters");
        list.setFixedCellSize(ROW);
        list.setCellFactory(view -> new ClusterCell());
        list.getStyleClass().add(Tweaks.EDGE_TO_EDGE);
        getStyleClass().add("clusters");
        managedProperty().bind(visibleProperty());
        setVisible(false);
        getChildren().addAll(title, list);
    }

    void setShown(boolean shown) {
        subscription.keep(shown, () -> session.watch(new WorldClusters(), this::show, shownByThePools -> {}));
    }

    private void show(List<ClusterStatus> clusters) {
        list.getItems().setAll(clusters);
        list.setPrefHeight(Math.min(ROWS, clusters.size()) * ROW + 2);
        setVisible(!clusters.isEmpty());
    }

    private void select(ClusterStatus cluster) {
        String expr = "cluster == " + QueryText.quote(cluster.name());
        session.reportFailure(
                "Could not select " + cluster.name(),
                session.call(new QueryOrder(expr, null).map(HandleList::handles))
                        .thenAccept(handles -> session.selection()
                                .set(IntStream.range(0, handles.limit())
                                        .mapToObj(at -> HandleBits.text(handles.get(at)))
                                        .toList())));
    }

    private final class ClusterCell extends ListCell<ClusterStatus> {
        private final Hyperlink name = new Hyperlink();
        private final Label size = Widgets.label("", "muted");
        private final Button toggle = Widgets.button(
                "",
                () -> ClusterActions.setLoaded(
                        session, getItem().name(), getItem().unloaded() > 0));
        private final HBox line = Widgets.row("cluster", name, size, Widgets.enabledWhile(toggle, session.editable()));

        ClusterCell() {

            name.setOnAction(event -> select(getItem()));

            size.setMaxWidth(Double.MAX_VALUE);
            HBox.setHgrow(size, Priority.ALWAYS);

            setPrefWidth(1);
        }

        @Override
        protected void updateItem(@Nullable ClusterStatus cluster, boolean empty) {
            super.updateItem(cluster, empty);
            setGraphic(cluster == null ? null : line);
            if (cluster != null) {
                name.setText(DisplayText.oneLine(cluster.name()));
                name.setAccessibleText("Select the entities of " + cluster.name());
                size.setText(describe(cluster));
                toggle.setText(cluster.unloaded() > 0 ? "Load" : "Unload");
                toggle.setAccessibleText(toggle.getText() + " " + cluster.name());
            }
        }

        private static String describe(ClusterStatus cluster) {
            if (cluster.unloaded() == 0) {
                return DisplayText.entities(cluster.entities());
            }
            return DisplayText.number(cluster.unloaded()) + (cluster.evicted() > 0 ? " in a file" : " unloaded");
        }
    }
}
