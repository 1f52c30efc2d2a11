package dev.espalier.editor.panels.viewport;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.hierarchy.EntityThumbnails;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.Point2D;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;

/** Lists every entity at a point as menu items that select it, so that a covered one can be reached. */
record EntitiesUnderPointer(WorldSession session, ViewportModel model, EntityThumbnails thumbnails) {

    private static final int MAX_LISTED = 12;
    private static final double THUMBNAIL_SIZE = 20;

    /** Topmost first, and then a separator; nothing if there is no entity. The names are filled in when they arrive. */
    List<MenuItem> items(Point2D inWorld) {
        long[] entities = model.allAt(inWorld.getX(), inWorld.getY());
        Map<String, MenuItem> byHandle = new LinkedHashMap<>();
        Arrays.stream(entities)
                .limit(MAX_LISTED)
                .forEach(entity -> byHandle.put(HandleBits.text(entity), item(entity)));
        if (byHandle.isEmpty()) {
            return List.of();
        }
        session.reportFailure(
                "Could not name what is under the pointer",
                session.details(List.copyOf(byHandle.keySet()))
                        .thenAccept(details -> details.forEach(detail -> name(byHandle, detail))));
        List<MenuItem> items = new ArrayList<>(byHandle.values());
        if (entities.length > MAX_LISTED) {
            items.add(Widgets.item(
                    "Select All " + entities.length + " Here",
                    () -> session.selection()
                            .set(Arrays.stream(entities)
                                    .mapToObj(HandleBits::text)
                                    .toList())));
        }
        items.add(new SeparatorMenuItem());
        return items;
    }

    private MenuItem item(long entity) {
        String handle = HandleBits.text(entity);
        MenuItem item = Widgets.item(handle, () -> session.selection().jumpTo(handle));
        item.setMnemonicParsing(false);
        item.getStyleClass().add("entity-under-pointer");
        Image thumbnail = thumbnails.of(entity);
        if (thumbnail != null) {
            ImageView view = new ImageView(thumbnail);
            view.setFitWidth(THUMBNAIL_SIZE);
            view.setFitHeight(THUMBNAIL_SIZE);
            item.setGraphic(view);
        }
        return item;
    }

    private void name(Map<String, MenuItem> byHandle, EntityDetail detail) {
        MenuItem item = byHandle.get(detail.entity());
        if (item != null && detail.name() != null) {
            boolean file = SessionCapabilities.mayBeFile(session.info().getValue());
            item.setText(DisplayText.oneLine(detail.name()) + (file ? "" : "  " + detail.entity()));
        }
    }
}
