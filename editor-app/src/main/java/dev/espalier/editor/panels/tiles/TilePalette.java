package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.TileGrid.Cell;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javafx.geometry.Bounds;
import javafx.geometry.Dimension2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.paint.Color;

/** A tileset's tiles, laid out as on its sheet, to choose one or a block from. Only those in view are drawn. */
final class TilePalette extends ScrollPane {
    private static final int NONE = -1;
    private static final int PICTURE_COLUMNS = 5;
    private static final double MIN_SIDE = 18;
    private static final double MAX_SIDE = 66;
    private static final double SCROLL_BAR = 10;
    private static final Color CHOSEN = Color.web("#58a6ff");

    private final TilesModel model;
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

    TilePalette(TilesModel model) {
        this.model = model;
        this.images = model.viewport.images();
        setContent(sheet);
        setAccessibleText("Tile palette");
        setAccessibleHelp("Arrow keys choose a tile, and with Shift a block");
        setFocusTraversable(true);
        FocusTraversal.prefer(this);
        getStyleClass().add("tile-palette");
        canvas.setManaged(false);
        sheet.setOnMousePressed(event -> choose(cellAt(event), event.isShiftDown()));
        sheet.setOnMouseDragged(event -> choose(cellAt(event), true));
        addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        widthProperty().subscribe(this::arrange);
        List.of(viewportBoundsProperty(), hvalueProperty(), vvalueProperty(), model.stamp)
                .forEach(it -> it.subscribe(this::paint));
        images.onLoaded(this::arrange);
    }

    /** Takes the tileset's position among its layer's. */
    void show(Tileset next, int positionInLayer) {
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
        cellWidth = Math.max(MIN_SIDE, Math.min(MAX_SIDE, Math.floor((getWidth() - SCROLL_BAR) / columns)));
        cellHeight = cut
                ? Math.max(
                        MIN_SIDE, Math.min(2 * MAX_SIDE, Math.rint(cellWidth * tileset.tileHeight / tileset.tileWidth)))
                : cellWidth;
        sheet.setMinSize(columns * cellWidth, rows() * cellHeight);
        sheet.setPrefSize(columns * cellWidth, rows() * cellHeight);
        paint();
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
            choose(new Cell(corner.x() + dx, corner.y() + dy), event.isShiftDown());
            setHvalue(corner.x() / Math.max(1.0, columns - 1));
            setVvalue(corner.y() / Math.max(1.0, rows() - 1));
            event.consume();
        }
    }

    private void choose(Cell cell, boolean extending) {
        corner = new Cell(Math.max(0, Math.min(columns - 1, cell.x())), Math.max(0, Math.min(rows() - 1, cell.y())));
        anchor = extending && anchor.x() < columns && anchor.y() < rows() ? anchor : corner;
        CellBox block = CellRegions.between(anchor, corner);
        Cells cells = new Cells();
        for (int y = block.top(); y <= block.bottom(); y++) {
            for (int x = block.left(); x <= block.right(); x++) {
                cells.set(
                        x,
                        y,
                        idAt(x, y) == NONE
                                ? null
                                : new CellContent(List.of(CellContent.Part.of(position, idAt(x, y)))));
            }
        }
        if (cells.size() > 0) {
            model.paintWith(model.asOnScreen(TileStamp.cut(cells, block)));
        }
    }

    private void paint() {
        Bounds view = getViewportBounds();
        double left = Math.rint(Math.max(0, columns * cellWidth - view.getWidth()) * getHvalue());
        double top = Math.rint(Math.max(0, rows() * cellHeight - view.getHeight()) * getVvalue());
        canvas.relocate(left, top);
        canvas.setWidth(Math.min(columns * cellWidth, view.getWidth()));
        canvas.setHeight(Math.min(rows() * cellHeight, view.getHeight()));
        Set<Integer> chosen = new HashSet<>();
        model.stamp
                .get()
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
        g.fillRect(x + 1, y + 1, cellWidth - 2, cellHeight - 2);
        Tileset.Picture it = TilesetPictures.picture(tileset, id);
        Image picture = it == null
                ? null
                : images.picture(
                        it.image(),
                        new BoundingRect(
                                it.sourceX(),
                                it.sourceY(),
                                (double) it.sourceX() + it.sourceWidth(),
                                (double) it.sourceY() + it.sourceHeight()),
                        Color.WHITE);
        if (picture != null) {
            double scale = Math.min((cellWidth - 2) / picture.getWidth(), (cellHeight - 2) / picture.getHeight());
            double width = Math.rint(picture.getWidth() * scale);
            double height = Math.rint(picture.getHeight() * scale);
            g.setImageSmoothing(scale < 1);
            g.drawImage(
                    picture,
                    x + Math.rint((cellWidth - width) / 2),
                    y + Math.rint((cellHeight - height) / 2),
                    width,
                    height);
        }
        if (chosen) {
            g.setStroke(CHOSEN);
            g.setLineWidth(2);
            g.strokeRect(x + 1, y + 1, cellWidth - 2, cellHeight - 2);
        }
    }
}
