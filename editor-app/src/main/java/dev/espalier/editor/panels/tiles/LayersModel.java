package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.editor.panels.viewport.render.FrameSelection;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.jspecify.annotations.Nullable;

/** The layers of the current room, which of them is being worked on, and how the others are shown. For the UI thread. */
final class LayersModel {
    private static final double DIMMED = 0.3;

    final TilesModel tiles;
    final BooleanProperty dimOthers = new SimpleBooleanProperty();

    private final WorldSession session;
    private final List<Runnable> listeners = new ArrayList<>();
    private List<RoomLayerRow> rows = List.of();
    private String roomName = "";
    private long room = HandleBits.NONE;
    private @Nullable RoomLayerRow current;
    private RoomLayerRow.@Nullable Key solo;
    private Set<Long> dimmed = Set.of();
    private boolean shown;

    LayersModel(TilesModel tiles) {
        this.tiles = tiles;
        session = tiles.session;
        tiles.viewport.beforeFrame(this::refresh);
        tiles.onChange(this::refresh);
        session.selection().entities().addListener((property, before, now) -> refresh());
        session.hiddenAndLocked().onChange(() -> listeners.forEach(Runnable::run));
        dimOthers.addListener((property, before, now) -> refresh());
    }

    void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** A solo ends when its button goes out of sight, so that nothing stays hidden for no visible reason. */
    void setShown(boolean now) {
        shown = now;
        solo = null;
        refresh();
    }

    List<RoomLayerRow> rows() {
        return rows;
    }

    String roomName() {
        return roomName;
    }

    @Nullable
    RoomLayerRow current() {
        return current;
    }

    private void refresh() {
        ViewportFrame frame = tiles.viewport.frame();
        if (shown || dimOthers.get()) {
            read(frame);
        } else {
            rows = List.of();
            current = null;
        }
        RoomLayerRow alone = rows.stream().filter(this::isSolo).findFirst().orElse(null);
        solo = alone == null ? null : solo;
        Map<TileLayerView, Double> strengths = new HashMap<>();
        Set<Long> faint = new HashSet<>();
        Set<Long> unseen = new HashSet<>();
        for (RoomLayerRow row : rows) {
            boolean hidden = alone != null && !isSolo(row);
            boolean dim =
                    dimOthers.get() && alone == null && current != null && !isCurrent(row) && !followsCurrent(row);
            if (row.layer() != null) {
                strengths.put(row.layer(), hidden ? 0 : dim ? DIMMED : 1);
            } else if (hidden) {
                unseen.addAll(row.entities());
            } else if (dim) {
                row.nodes().stream().forEach(i -> faint.add(frame.nodes().get(i).entity()));
            }
        }
        tiles.layers()
                .forEach(layer -> layer.setEmphasis(
                        strengths.getOrDefault(layer, 1.0), alone != null && layer.equals(alone.layer())));
        session.hiddenAndLocked().setSuppressed(LayersModel.class, unseen);
        if (!faint.equals(dimmed)) {
            dimmed = faint;
            tiles.viewport.presenter().dim(faint, DIMMED);
        }
        listeners.forEach(Runnable::run);
    }

    /** Automatic tiles stay bright while the grid that they follow is painted. */
    private boolean followsCurrent(RoomLayerRow row) {
        return current != null
                && current.layer() != null
                && row.layer() != null
                && current.layer().equals(tiles.sourceGridOf(row.layer()));
    }

    private void read(ViewportFrame frame) {
        String primary = session.selection().primary();
        long selected = primary == null ? HandleBits.NONE : HandleBits.parse(primary);
        int index = FrameSelection.in(frame, selected).nodes().nextSetBit(0);
        TileLayerView active = tiles.active();
        RoomContents contents = new RoomContents(frame, selected);
        List<RoomLayerRow> found = index < 0 ? List.of() : RoomLayerRow.of(contents, tiles.layers());
        if (found.stream().allMatch(row -> row.layer() == null) && (active != null || index < 0)) {
            // A map that has only layers of objects has no active layer to go by.
            long map = frame.tiling().marks().maps().stream().findFirst().orElse(HandleBits.NONE);
            contents = new RoomContents(frame, active == null ? map : active.entity());
            found = RoomLayerRow.of(contents, tiles.layers());
        }
        LevelNode node =
                contents.room() == RoomContents.WORLD ? null : frame.nodes().get(contents.room());
        long entity = node == null ? HandleBits.NONE : node.entity();
        solo = entity == room ? solo : null;
        room = entity;
        roomName = node == null ? "Scene" : Objects.requireNonNullElse(node.name(), "Room");
        rows = found;
        current = rows.stream()
                .filter(row -> row.layer() == null && index >= 0 && row.nodes().get(index))
                .findFirst()
                .or(() -> rows.stream()
                        .filter(row -> active != null && active.equals(row.layer()))
                        .findFirst())
                .orElse(null);
    }

    boolean isCurrent(RoomLayerRow row) {
        return current != null && current.key().equals(row.key());
    }

    /** A solo goes along, so that what is worked on is never out of sight. */
    void choose(RoomLayerRow row) {
        solo = solo == null ? null : row.key();
        if (row.layer() != null) {
            tiles.choose(row.layer());
        } else {
            session.selection().jumpTo(handles(row).get(0));
        }
    }

    private static List<String> handles(RoomLayerRow row) {
        return row.entities().stream().map(HandleBits::text).toList();
    }

    private boolean isHiddenByUser(RoomLayerRow row) {
        return session.hiddenAndLocked().hidden().containsAll(row.entities());
    }

    boolean isVisible(RoomLayerRow row) {
        return row.isVisible() && !isHiddenByUser(row);
    }

    /**
     * A layer's visibility is stored in the scene. Entities are hidden for this user only, since storing that would
     * forget which of them were invisible before.
     */
    void toggleVisible(RoomLayerRow row) {
        boolean show = !isVisible(row);
        boolean editable = session.editable().get();
        boolean stored = editable
                && (show
                        ? !row.isVisible()
                        : row.kind() != RoomLayerRow.Kind.ENTITIES
                                && !row.parts().isEmpty());
        if (show ? isHiddenByUser(row) : !stored) {
            session.hiddenAndLocked().toggleHidden(handles(row));
        }
        if (stored) {
            edit(
                    (show ? "Show " : "Hide ") + row.name(),
                    row.parts().stream()
                            .map(it -> it.set("visible", Value.of(show)))
                            .toList());
        } else if (show && !row.isVisible()) {
            session.announce(row.name() + " is invisible in a world that cannot be changed.");
        }
    }

    boolean isLocked(RoomLayerRow row) {
        return session.hiddenAndLocked().locked().containsAll(row.entities());
    }

    void toggleLocked(RoomLayerRow row) {
        session.hiddenAndLocked().toggleLocked(handles(row));
    }

    boolean isSolo(RoomLayerRow row) {
        return row.key().equals(solo);
    }

    void toggleSolo(RoomLayerRow row) {
        solo = isSolo(row) ? null : row.key();
        if (solo != null) {
            choose(row);
        }
        refresh();
    }

    /** The row's entities keep their opacities in proportion. */
    List<Edit> fading(RoomLayerRow row, double opacity) {
        double before = row.opacity();
        return row.parts().stream()
                .map(it -> it.set(
                        "opacity",
                        Value.of(DraggedEntity.round(before > 0 ? it.opacity() * opacity / before : opacity, 3))))
                .toList();
    }

    /** Puts a row at another position in the list, which runs from the top down. */
    void move(RoomLayerRow.Key key, int to) {
        List<RoomLayerRow> after = new ArrayList<>(rows);
        RoomLayerRow row =
                rows.stream().filter(it -> it.key().equals(key)).findFirst().orElse(null);
        if (row == null || to < 0 || to >= rows.size() || to == rows.indexOf(row)) {
            return;
        }
        after.remove(row);
        after.add(to, row);
        List<Edit> edits = RoomLayerRow.restack(rows, after);
        if (edits.isEmpty()) {
            session.announce("A layer that draws nothing has no place in the draw order.");
        } else {
            edit("Reorder " + row.name(), edits);
        }
    }

    private void edit(String label, List<Edit> edits) {
        session.reportFailure(label, session.edit(label, edits));
    }
}
