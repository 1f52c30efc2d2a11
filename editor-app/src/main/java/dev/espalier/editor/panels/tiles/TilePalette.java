package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.TileGrid.Cell;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ShapePainter;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Bounds;
import javafx.geometry.Dimension2D;
import javafx.geometry.Point2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Pane;
import javafx.scene.paint.Color;

/** A tileset's tiles, laid out as on its sheet, to choose one or several from. Only those in view are drawn. */
final class TilePalette extends ScrollPane {
    private static final int NONE = -1;
    private static final int PICTURE_COLUMNS = 5;
    private static final double MIN_SIDE = 18;
    private static final double MAX_SIDE = 66;
    private static final double MIN_ZOOMED_SIDE = 4;
    private static final double MAX_ZOOMED_SIDE = 256;
    private static final double ZOOM_STEP = 1.25;
    private static final double SCROLL_BAR = 10;
    private static final Color CHOSEN = Color.web("#58a6ff");

    private final ObservableValue<TileStamp> marked;
    private final Consumer<TileStamp> onChosen;
    private final ViewportImageCache images;
    private final Canvas canvas = new Canvas();
    private final Pane sheet = new Pane(canvas);
    private Tileset tileset = new Tileset();
    private int position;
    private int columns = 1;
    private int sheetTiles;
    private double cellWidth = MIN_SIDE;
    private double cellHeight = MIN_SIDE;
    private Cell anchor = new Cell(0, 0);
    private Cell corner = new Cell(0, 0);

    /** The places on the palette that were chosen, and those of them that the present drag leaves alone. */
    private Cells picked = new Cells();

    private Cells kept = new Cells();

    /** The width of a tile by tileset, where the user has zoomed. The others fit the panel. */
    private final Map<String, Double> zooms = new HashMap<>();

    private Point2D grabbed = Point2D.ZERO;
    private boolean choosing;
    private TileStamp lastBlock = TileStamp.NONE;
    private BiConsumer<TileStamp, Boolean> onReleased = (block, adding) -> {};

    /** Marks the tiles of one stamp, and hands over each chosen block as it is seen. */
    TilePalette(ViewportImageCache images, ObservableValue<TileStamp> marked, Consumer<TileStamp> onChosen) {
        this.images = images;
        this.marked = marked;
        this.onChosen = onChosen;
        setContent(sheet);
        setAccessibleText("Tile palette");
        setAccessibleHelp(
                "Arrow keys choose a tile, and with Shift a block. Plus and minus zoom, and 0 fits the width");
        setFocusTraversable(true);
        FocusTraversal.prefer(this);
        getStyleClass().add("tile-palette");
        canvas.setManaged(false);
        sheet.setOnMousePressed(this::press);
        sheet.setOnMouseDragged(this::drag);
        sheet.setOnMouseReleased(event -> {
            if (event.getButton() == MouseButton.PRIMARY && !lastBlock.isEmpty()) {
                onReleased.accept(lastBlock, event.isShortcutDown());
            }
        });
        addEventFilter(ScrollEvent.SCROLL, event -> {
            if (event.isShortcutDown()) {
                zoom(Math.pow(1.005, event.getDeltaY()), event.getX(), event.getY());
                event.consume();
            }
        });
        setOnZoom(event -> zoom(event.getZoomFactor(), event.getX(), event.getY()));
        addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        widthProperty().subscribe(this::arrange);
        List.of(viewportBoundsProperty(), hvalueProperty(), vvalueProperty(), marked)
                .forEach(it -> it.subscribe(this::paint));
        marked.subscribe(this::revealMarked);
        images.onLoaded(this::arrange);
    }

    /** Listens for the block of a finished drag, or of Enter, and for whether the key that adds was down. */
    void onReleased(BiConsumer<TileStamp, Boolean> listener) {
        onReleased = listener;
    }

    /** Takes the tileset's position among its layer's. */
    void show(Tileset next, int positionInLayer) {
        picked = next.image.equals(tileset.image) ? picked : new Cells();
        tileset = next;
        position = positionInLayer;
        arrange();
    }

    private void arrange() {
        Dimension2D size = tileset.image.isEmpty() ? null : images.size(tileset.image);
        boolean cut = size != null && tileset.columns > 0 && tileset.tileWidth > 0 && tileset.tileHeight > 0;
        columns = cut ? Math.min(tileset.columns, (int) Short.MAX_VALUE) : PICTURE_COLUMNS;
        sheetTiles = size != null && cut
                ? columns
                        * TilesetPictures.fitting(
                                (int) size.getHeight(), tileset.tileHeight, tileset.margin, tileset.spacing)
                : 0;
        double fitting = Math.max(MIN_SIDE, Math.min(MAX_SIDE, Math.floor((getWidth() - SCROLL_BAR) / columns)));
        cellWidth = Math.rint(zooms.getOrDefault(tileset.image, fitting));
        double shape = cut ? (double) tileset.tileHeight / tileset.tileWidth : 1;
        cellHeight = Math.rint(cellWidth * Math.max(0.25, Math.min(4, shape)));
        sheet.setMinSize(columns * cellWidth, rows() * cellHeight);
        sheet.setPrefSize(columns * cellWidth, rows() * cellHeight);
        paint();
    }

    /** Zooms in for 1 and out for -1, about the middle of the view. */
    void zoomStep(int direction) {
        zoom(Math.pow(ZOOM_STEP, direction), getWidth() / 2, getHeight() / 2);
    }

    void zoomToFit() {
        double side = Math.floor((getWidth() - SCROLL_BAR) / columns);
        zooms.put(tileset.image, Math.max(MIN_ZOOMED_SIDE, Math.min(MAX_SIDE, side)));
        arrange();
    }

    /** What is under a point of the view stays there. */
    private void zoom(double factor, double x, double y) {
        double column = (scrolledX() + x) / cellWidth;
        double row = (scrolledY() + y) / cellHeight;
        double side = zooms.getOrDefault(tileset.image, cellWidth) * factor;
        zooms.put(tileset.image, Math.max(MIN_ZOOMED_SIDE, Math.min(MAX_ZOOMED_SIDE, side)));
        arrange();
        layout();
        scrollTo(column * cellWidth - x, row * cellHeight - y);
    }

    private double spareWidth() {
        return Math.max(0, columns * cellWidth - getViewportBounds().getWidth());
    }

    private double spareHeight() {
        return Math.max(0, rows() * cellHeight - getViewportBounds().getHeight());
    }

    private double scrolledX() {
        return Math.rint(spareWidth() * getHvalue());
    }

    private double scrolledY() {
        return Math.rint(spareHeight() * getVvalue());
    }

    private void scrollTo(double x, double y) {
        setHvalue(Math.max(0, Math.min(1, x / Math.max(1, spareWidth()))));
        setVvalue(Math.max(0, Math.min(1, y / Math.max(1, spareHeight()))));
    }

    private void reveal(int column, int row) {
        Bounds view = getViewportBounds();
        scrollTo(
                Math.min(column * cellWidth, Math.max(scrolledX(), (column + 1) * cellWidth - view.getWidth())),
                Math.min(row * cellHeight, Math.max(scrolledY(), (row + 1) * cellHeight - view.getHeight())));
    }

    /** Scrolls to a tile that was chosen elsewhere, as with the picker. */
    private void revealMarked() {
        CellContent first = marked.getValue().patternAt(0, 0);
        if (!choosing && first != null && first.top().tileset() == position) {
            IntStream.range(0, sheetTiles + tileset.pictures.size())
                    .filter(place -> idAt(place % columns, place / columns)
                            == first.top().id())
                    .findFirst()
                    .ifPresent(place -> reveal(place % columns, place / columns));
        }
    }

    private void press(MouseEvent event) {
        grabbed = new Point2D(event.getX(), event.getY());
        if (event.getButton() == MouseButton.PRIMARY) {
            kept = event.isShortcutDown() ? picked.copy() : new Cells();
            choose(cellAt(event), event.isShiftDown());
        }
    }

    private void drag(MouseEvent event) {
        if (event.isPrimaryButtonDown()) {
            choose(cellAt(event), true);
        } else {
            Point2D inView = sceneToLocal(event.getSceneX(), event.getSceneY());
            scrollTo(
                    grabbed.getX() - inView.getX() + snappedLeftInset(),
                    grabbed.getY() - inView.getY() + snappedTopInset());
        }
    }

    private int rows() {
        return (sheetTiles + tileset.pictures.size() + columns - 1) / columns;
    }

    private int idAt(int column, int row) {
        int place = row * columns + column;
        return place < sheetTiles
                ? place
                : place - sheetTiles < tileset.pictures.size()
                        ? tileset.pictures.get(place - sheetTiles).id()
                        : NONE;
    }

    private Cell cellAt(MouseEvent event) {
        return new Cell((int) (event.getX() / cellWidth), (int) (event.getY() / cellHeight));
    }

    private void key(KeyEvent event) {
        if (event.getCode().isArrowKey()) {
            int dx = (event.getCode() == KeyCode.RIGHT ? 1 : 0) - (event.getCode() == KeyCode.LEFT ? 1 : 0);
            int dy = (event.getCode() == KeyCode.DOWN ? 1 : 0) - (event.getCode() == KeyCode.UP ? 1 : 0);
            kept = new Cells();
            choose(new Cell(corner.x() + dx, corner.y() + dy), event.isShiftDown());
            reveal(corner.x(), corner.y());
        } else if (event.getCode() == KeyCode.ENTER && !lastBlock.isEmpty()) {
            onReleased.accept(lastBlock, event.isShortcutDown());
        } else {
            switch (event.getCode()) {
                case PLUS, ADD, EQUALS -> zoomStep(1);
                case MINUS, SUBTRACT -> zoomStep(-1);
                case DIGIT0, NUMPAD0 -> zoomToFit();
                default -> {
                    return;
                }
            }
        }
        event.consume();
    }

    private void choose(Cell cell, boolean extending) {
        corner = new Cell(Math.max(0, Math.min(columns - 1, cell.x())), Math.max(0, Math.min(rows() - 1, cell.y())));
        anchor = extending && anchor.x() < columns && anchor.y() < rows() ? anchor : corner;
        CellBox block = CellRegions.between(anchor, corner);
        Cells tiles = new Cells();
        for (int y = block.top(); y <= block.bottom(); y++) {
            for (int x = block.left(); x <= block.right(); x++) {
                tiles.set(
                        x,
                        y,
                        idAt(x, y) == NONE
                                ? null
                                : new CellContent(List.of(CellContent.Part.of(position, idAt(x, y)))));
            }
        }
        Cells cells = kept.copy();
        // A block that starts on a tile which is chosen already is taken away.
        boolean removing = kept.get(anchor.x(), anchor.y()) != null;
        tiles.forEach((x, y, tile) -> cells.set(x, y, removing ? null : tile));
        lastBlock = TileStamp.cut(tiles, block);
        if (cells.size() > 0) {
            picked = cells;
            choosing = true;
            onChosen.accept(TileStamp.cut(cells, cells.bounds()));
            choosing = false;
        }
    }

    private void paint() {
        Bounds view = getViewportBounds();
        double left = scrolledX();
        double top = scrolledY();
        canvas.relocate(left, top);
        canvas.setWidth(Math.min(columns * cellWidth, view.getWidth()));
        canvas.setHeight(Math.min(rows() * cellHeight, view.getHeight()));
        Set<Integer> chosen = new HashSet<>();
        marked.getValue()
                .cells()
                .forEach((x, y, content) -> content.parts().stream()
                        .filter(part -> part.tileset() == position)
                        .forEach(part -> chosen.add(part.id())));
        GraphicsContext g = canvas.getGraphicsContext2D();
        g.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        for (int row = (int) (top / cellHeight); row * cellHeight < top + canvas.getHeight(); row++) {
            for (int column = (int) (left / cellWidth);
                    column < columns && column * cellWidth < left + canvas.getWidth();
                    column++) {
                int id = idAt(column, row);
                if (id != NONE) {
                    paintTile(g, id, column * cellWidth - left, row * cellHeight - top, chosen.contains(id));
                }
            }
        }
    }

    private void paintTile(GraphicsContext g, int id, double x, double y, boolean chosen) {
        g.setFill(Color.gray(0.5, 0.2));
        double gap = cellWidth < MIN_SIDE ? 0 : 2;
        g.fillRect(x + gap / 2, y + gap / 2, cellWidth - gap, cellHeight - gap);
        Tileset.Picture it = TilesetPictures.picture(tileset, id);
        ShapePainter.fit(
                g,
                it == null ? null : images.tile(it.image(), it),
                BoundingRect.sized(x, y, cellWidth, cellHeight).grown(-gap / 2));
        if (chosen) {
            g.setStroke(CHOSEN);
            g.setLineWidth(2);
            g.strokeRect(x + 1, y + 1, cellWidth - 2, cellHeight - 2);
        }
    }
}
