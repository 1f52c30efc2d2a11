package dev.espalier.editor.panels.hierarchy;

import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.paging.InlineEditor;
import dev.espalier.editor.ui.paging.RowSelector.Mode;
import dev.espalier.editor.ui.paging.VirtualRows;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import java.util.List;
import java.util.Objects;
import javafx.geometry.Rectangle2D;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Shows the rows of the hierarchy, and handles the mouse and the keys on them. */
final class HierarchyListView extends StackPane {
    private static final double INDENT = 14;

    /** Deeper rows slide left, so that their names stay in view. */
    private static final int MAX_INDENTS = 8;

    private final WorldSession session;
    private final HierarchyModel model;
    private final EntityActions actions;
    private final VirtualRows<HierarchyRowView> rows;
    private final HierarchyDrag drag;
    private int hiddenDepth;
    private @Nullable String pressed;
    private boolean narrowOnRelease;
    private int renamedRow;
    private @Nullable EntityThumbnails thumbnails;

    HierarchyListView(WorldSession session, HierarchyModel model, EntityActions actions) {
        this.session = session;
        this.model = model;
        this.actions = actions;
        model.scroll().onChange(this::prepare);
        rows = new VirtualRows<>(model.scroll(), HierarchyRowView::new, this::paint);
        session.hiddenAndLocked().onChange(rows::repaint);
        rows.setId("hierarchy-rows");
        rows.setAccessibleText("Entities");
        FocusTraversal.prefer(rows);
        drag = new HierarchyDrag(session, model, actions, rows, this::nameLeft);
        getChildren().addAll(rows, drag.overlay());

        rows.sheet().setOnMousePressed(this::press);
        rows.sheet().setOnDragDetected(mouse -> {
            if (pressed != null
                    && session.editable().get()
                    && !model.isSearching()
                    && SessionCapabilities.hasNow(session, "hierarchy")) {
                narrowOnRelease = false;
                drag.start();
            }
        });
        rows.sheet().setOnMouseDragged(mouse -> drag.moveTo(mouse.getX(), mouse.getY()));
        rows.sheet().setOnMouseReleased(this::release);
        rows.setOnKeyPressed(key -> {
            if (rows.equals(key.getTarget()) && (model.selector().press(key) || press(key))) {
                key.consume();
            }
        });
        prepare();
    }

    VirtualRows<HierarchyRowView> rows() {
        return rows;
    }

    void setThumbnails(EntityThumbnails source) {
        thumbnails = source;
        source.onChange(rows::repaint);
    }

    /** Ends a drag or a renaming that is under way. */
    void interrupt() {
        drag.cancel();
        rows.editor().close();
    }

    private void prepare() {
        rows.placeholder().setText(model.placeholder());
        int shallowest = Integer.MAX_VALUE;
        int deepest = 0;
        for (int row = model.scroll().first(); row < model.scroll().end(); row++) {
            HierarchyRow line = model.outline().line(row);
            if (line != null) {
                shallowest = Math.min(shallowest, line.depth());
                deepest = Math.max(deepest, line.depth());
            }
        }
        hiddenDepth = Math.max(0, Math.min(shallowest, deepest - MAX_INDENTS));
    }

    private double nameLeft(int depth) {
        double indent = Math.min(Math.max(0, depth - hiddenDepth) * INDENT, Math.max(0, getWidth() - 140));
        return 2 + indent + HierarchyRowView.ARROW_WIDTH;
    }

    private void paint(HierarchyRowView view, int row) {
        HierarchyRow line = model.outline().line(row);
        view.paint(
                line,
                nameLeft(line == null ? 0 : line.depth()),
                line != null && session.selection().contains(line.entity()),
                row == model.selector().cursor(),
                session.hiddenAndLocked(),
                thumbnails);
    }

    private void press(MouseEvent mouse) {
        int row = (int) rows.rowAt(mouse.getY());
        HierarchyRow line = model.outline().line(row);
        Mode mode = Mode.of(mouse.isShortcutDown(), mouse.isShiftDown());
        pressed = null;
        narrowOnRelease = false;
        if (line == null) {
            if (row >= model.outline().size() && mode == Mode.REPLACE) {
                session.selection().set(List.of());
            }
            return;
        }
        boolean selected = session.selection().contains(line.entity());
        double fromName = mouse.getX() - nameLeft(line.depth());
        if (mouse.getButton() != MouseButton.PRIMARY) {
            if (!selected) {
                model.selector().choose(row, Mode.REPLACE);
            }
        } else if (HierarchyRowView.isSwitch(mouse.getPickResult().getIntersectedNode(), "eye")) {
            session.hiddenAndLocked().toggleHidden(List.of(line.entity()));
        } else if (HierarchyRowView.isSwitch(mouse.getPickResult().getIntersectedNode(), "lock")) {
            session.hiddenAndLocked().toggleLocked(List.of(line.entity()));
        } else if (line.children() > 0 && fromName < 0 && fromName >= -HierarchyRowView.ARROW_WIDTH) {
            model.tree().setUnfolded(line.entity(), !line.unfolded());
        } else if (mode != Mode.REPLACE) {
            model.selector().choose(row, mode);
        } else {
            // A press on one of several selected rows may be the start of dragging them all.
            pressed = line.entity();
            narrowOnRelease = selected;
            if (!selected) {
                model.selector().choose(row, mode);
            }
        }
    }

    private void release(MouseEvent mouse) {
        String entity = pressed;
        pressed = null;
        if (drag.isActive()) {
            drag.moveTo(mouse.getX(), mouse.getY());
            drag.finish();
        } else if (entity != null && narrowOnRelease) {
            model.selector().choose(model.outline().rowOf(entity), Mode.REPLACE);
            if (mouse.getClickCount() == 2) {
                rename(entity);
            }
        }
    }

    private boolean press(KeyEvent key) {
        if (key.isAltDown() || key.isShortcutDown()) {
            return false;
        }
        switch (key.getCode()) {
            case LEFT -> model.stepOut();
            case RIGHT -> model.stepIn();
            case ENTER -> {
                String entity = model.outline().entityAt(model.selector().cursor());
                if (entity != null) {
                    session.selection().jumpTo(entity);
                }
            }
            case ESCAPE -> {
                if (!drag.isActive()) {
                    return false;
                }
                drag.cancel();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Opens the editor over an entity's name, and says whether its row was loaded. */
    boolean rename(String entity) {
        int row = model.outline().rowOf(entity);
        HierarchyRow line = model.outline().line(row);
        if (line == null || !session.editable().get()) {
            return false;
        }
        model.scroll().reveal(row);
        rows.editor()
                .open(new InlineEditor.Entry(
                        "Name of " + entity,
                        Objects.requireNonNullElse(line.name(), ""),
                        () -> placeOf(entity, line.depth()),
                        text -> actions.rename(entity, text),
                        rows::repaint));
        return true;
    }

    private Rectangle2D placeOf(String entity, int depth) {
        int row = model.outline().rowOf(entity);
        renamedRow = row < 0 ? renamedRow : row;
        double left = nameLeft(depth) + HierarchyRowView.PICTURE_WIDTH - 4;
        return new Rectangle2D(
                left, rows.topOf(renamedRow), Math.max(0, rows.rowWidth() - left - 2), VirtualRows.ROW_HEIGHT);
    }
}
