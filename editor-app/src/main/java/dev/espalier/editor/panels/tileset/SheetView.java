package dev.espalier.editor.panels.tileset;

import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ZoomableImageView;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** The sheet, to zoom, pan and work on with the tool of the page in front. */
final class SheetView extends ZoomableImageView {
    private static final double SHARE = 0.92;

    final ObjectProperty<SheetTool.@Nullable At> pointer = new SimpleObjectProperty<>();

    private final TilesetEditorModel model;
    private final Supplier<TilesetPage> page;
    private @Nullable SheetTool dragging;
    private @Nullable Point2D panningFrom;
    private boolean space;

    SheetView(TilesetEditorModel model, Supplier<TilesetPage> page) {
        super("Sheet", "Arrow keys choose a tile, and with Shift several");
        this.model = model;
        this.page = page;
        getStyleClass().add("sheet-view");
        FocusTraversal.prefer(this);
        setOnMousePressed(this::press);
        setOnMouseDragged(this::drag);
        setOnMouseReleased(this::release);
        setOnMouseMoved(event -> pointer.set(at(event)));
        setOnMouseExited(event -> pointer.set(null));
        setOnKeyPressed(this::key);
        setOnKeyReleased(event -> space &= event.getCode() != KeyCode.SPACE);
        focusedProperty().subscribe(() -> space = false);
        List.of(pointer, model.selection).forEach(it -> it.subscribe((before, now) -> requestLayout()));
    }

    /** A point of the screen as a point of the sheet; null outside the view. */
    SheetTool.@Nullable At atScreen(double screenX, double screenY) {
        Point2D local = screenToLocal(screenX, screenY);
        return local == null || !getLayoutBounds().contains(local)
                ? null
                : new SheetTool.At(
                        camera.get().worldX(local.getX()), camera.get().worldY(local.getY()), false, false, 1);
    }

    private SheetTool.At at(MouseEvent event) {
        return new SheetTool.At(
                camera.get().worldX(event.getX()),
                camera.get().worldY(event.getY()),
                event.isShiftDown(),
                event.isShortcutDown(),
                event.getClickCount());
    }

    private void press(MouseEvent event) {
        requestFocus();
        event.consume();
        if (dragging != null || panningFrom != null) {
            return;
        }
        if (event.getButton() != MouseButton.PRIMARY || space) {
            panningFrom = new Point2D(event.getX(), event.getY());
        } else if (model.proposal.get() == null) {
            dragging = page.get().tool();
            dragging.press(at(event));
        }
        pointer.set(at(event));
        requestLayout();
    }

    private void drag(MouseEvent event) {
        if (panningFrom != null) {
            steer(camera.get().panned(event.getX() - panningFrom.getX(), event.getY() - panningFrom.getY()));
            panningFrom = new Point2D(event.getX(), event.getY());
        } else if (dragging != null) {
            dragging.drag(at(event));
        }
        pointer.set(at(event));
    }

    private void release(MouseEvent event) {
        SheetTool tool = dragging;
        if (tool == null || event.getButton() == MouseButton.PRIMARY) {
            // A busy toolkit drops the last moves before a release.
            drag(event);
            dragging = null;
            panningFrom = null;
            if (tool != null) {
                tool.release(at(event));
            }
            requestLayout();
        }
    }

    private void key(KeyEvent event) {
        KeyCode code = event.getCode();
        if (event.isShortcutDown() && code == KeyCode.A && !event.isShiftDown()) {
            model.selection.set(model.layout().idsIn(model.layout().bounds()));
        } else if (event.isShortcutDown() || event.isAltDown()) {
            return;
        } else if (code == KeyCode.ESCAPE) {
            if (!cancel()) {
                model.selection.set(List.of());
            }
        } else if (!page.get().tool().key(code)) {
            switch (code) {
                case SPACE -> space = true;
                case PLUS, ADD, EQUALS -> zoomStep(1);
                case MINUS, SUBTRACT -> zoomStep(-1);
                case F -> frame(event.isShiftDown() ? List.of() : model.selection.get());
                case LEFT, RIGHT -> step(code == KeyCode.LEFT ? -1 : 1, 0, event.isShiftDown());
                case UP, DOWN -> step(0, code == KeyCode.UP ? -1 : 1, event.isShiftDown());
                // The window would delete the selected entity, which may be this tileset.
                case DELETE, BACK_SPACE -> {}
                default -> {
                    return;
                }
            }
        }
        requestLayout();
        event.consume();
    }

    /** Drops what the tool has under way, and says whether there was anything. */
    boolean cancel() {
        dragging = null;
        return page.get().tool().cancel();
    }

    private void step(int right, int down, boolean adding) {
        List<Integer> before = model.selection.get();
        SheetLayout layout = model.layout();
        int next = before.isEmpty()
                ? layout.idsIn(layout.bounds()).stream().findFirst().orElse(SheetLayout.NONE)
                : layout.neighbour(before.get(before.size() - 1), right, down);
        BoundingRect box = layout.box(next);
        if (box != null) {
            model.selection.set(Stream.concat(before.stream().filter(id -> adding && id != next), Stream.of(next))
                    .toList());
            ViewportCamera now = camera.get();
            if (!now.visible(0).contains(box)) {
                steer(new ViewportCamera(box.centerX(), box.centerY(), now.zoom(), false, now.width(), now.height()));
            }
        }
    }

    /** Fills the view with some tiles, or with none the whole sheet, which then stays fitted. */
    void frame(List<Integer> ids) {
        BoundingRect box = ids.stream()
                .map(model.layout()::box)
                .filter(Objects::nonNull)
                .reduce(BoundingRect.EMPTY, BoundingRect::union);
        if (box.isEmpty()) {
            showAll();
        } else {
            steer(fitted(camera.get(), box.grown(Math.min(box.width(), box.height()) / 4)));
        }
    }

    /** At a whole zoom where that wastes little room, so that all pixels are of one size. */
    static ViewportCamera fitted(ViewportCamera camera, BoundingRect box) {
        ViewportCamera fit = camera.framing(box, SHARE);
        double zoom = Math.min(MAX_ZOOM, fit.zoom() >= 2 ? Math.floor(fit.zoom()) : fit.zoom());
        return fit.zoomed(zoom, fit.width() / 2, fit.height() / 2);
    }

    @Override
    protected ViewportCamera showingAll(ViewportCamera sized) {
        return fitted(sized, model.layout().bounds());
    }

    @Override
    protected void paint(GraphicsContext g, ViewportCamera now) {
        paint(new SheetPainter(g, now, model.layout()), page.get());
        setCursor(
                panningFrom != null || space
                        ? Cursor.CLOSED_HAND
                        : page.get().tool().cursor());
    }

    private void paint(SheetPainter painter, TilesetPage front) {
        TilesetState state = model.state();
        Image sheet = model.images.whole(state.imageUri(state.tileset().image));
        // The image with a new colour key takes a moment to load.
        sheet = sheet != null ? sheet : model.images.whole(state.data().locate(state.tileset().image));
        if (sheet != null) {
            SheetImagePainter.paintSheet(painter, sheet);
        }
        for (int id : model.layout().pictures()) {
            BoundingRect box = painter.visibleBox(id);
            if (box != null) {
                SheetImagePainter.paintPicture(painter, model.picture(id), box);
            }
        }
        front.paint(painter);
        for (int id : front.usesSelection() ? model.selection.get() : List.<Integer>of()) {
            BoundingRect box = painter.visibleBox(id);
            if (box != null) {
                painter.outline(box, SheetPainter.SHADOW, 3);
                painter.outline(box, SheetPainter.ACCENT, 2);
            }
        }
        if (model.proposal.get() == null) {
            front.tool().paint(painter, pointer.get());
        }
    }
}
