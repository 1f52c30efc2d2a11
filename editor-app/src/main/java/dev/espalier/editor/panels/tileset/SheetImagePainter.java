package dev.espalier.editor.panels.tileset;

import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ShapePainter;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.paint.ImagePattern;
import javafx.scene.paint.Paint;
import org.jspecify.annotations.Nullable;

/** Draws a sheet and the lines along which it is cut. What no tile covers is dimmed. */
final class SheetImagePainter {
    private static final double MIN_GRID_PIXELS = 6;
    private static final int CHECK_PIXELS = 8;
    private static final Color GRID = Color.gray(0.5, 0.55);
    private static final Color UNUSED = Color.rgb(0, 0, 0, 0.55);
    static final Paint CHECKS = checks();

    private SheetImagePainter() {}

    private static Paint checks() {
        WritableImage image = new WritableImage(2 * CHECK_PIXELS, 2 * CHECK_PIXELS);
        for (int y = 0; y < 2 * CHECK_PIXELS; y++) {
            for (int x = 0; x < 2 * CHECK_PIXELS; x++) {
                boolean even = (x < CHECK_PIXELS) == (y < CHECK_PIXELS);
                image.getPixelWriter().setColor(x, y, Color.gray(0.5, even ? 0.14 : 0.24));
            }
        }
        return new ImagePattern(image, 0, 0, 2 * CHECK_PIXELS, 2 * CHECK_PIXELS, false);
    }

    static void paintSheet(SheetPainter painter, Image sheet) {
        BoundingRect whole = BoundingRect.of(sheet);
        paintPicture(painter, sheet, whole);
        SheetLayout layout = painter.layout();
        BoundingRect view = painter.camera().visible(0);
        if (layout.rows() == 0) {
            painter.fill(whole, UNUSED);
            return;
        }
        BoundingRect first = layout.cell(0, 0);
        BoundingRect cut = first.union(layout.cell(layout.columns() - 1, layout.rows() - 1));
        painter.fill(new BoundingRect(0, 0, whole.right(), cut.top()), UNUSED);
        painter.fill(new BoundingRect(0, cut.bottom(), whole.right(), whole.bottom()), UNUSED);
        painter.fill(new BoundingRect(0, cut.top(), cut.left(), cut.bottom()), UNUSED);
        painter.fill(new BoundingRect(cut.right(), cut.top(), whole.right(), cut.bottom()), UNUSED);
        if (Math.min(first.width(), first.height()) * painter.camera().zoom() < MIN_GRID_PIXELS) {
            return;
        }
        int lastColumn = Math.min(layout.columns() - 1, layout.columnAt(view.right()) + 1);
        for (int column = Math.max(1, layout.columnAt(view.left())); column <= lastColumn; column++) {
            double from = layout.cell(column - 1, 0).right();
            gap(
                    painter,
                    new BoundingRect(from, cut.top(), layout.cell(column, 0).left(), cut.bottom()));
        }
        int lastRow = Math.min(layout.rows() - 1, layout.rowAt(view.bottom()) + 1);
        for (int row = Math.max(1, layout.rowAt(view.top())); row <= lastRow; row++) {
            double from = layout.cell(0, row - 1).bottom();
            gap(
                    painter,
                    new BoundingRect(
                            cut.left(), from, cut.right(), layout.cell(0, row).top()));
        }
        painter.outline(cut, GRID, 1);
    }

    private static void gap(SheetPainter painter, BoundingRect gap) {
        if (gap.width() > 0 && gap.height() > 0) {
            painter.fill(gap, UNUSED);
        } else {
            painter.line(gap.left(), gap.top(), gap.right(), gap.bottom(), GRID);
        }
    }

    static void paintPicture(SheetPainter painter, @Nullable Image picture, BoundingRect box) {
        painter.fill(box, CHECKS);
        if (picture != null) {
            ShapePainter.visiblePart(painter.g(), painter.camera(), picture, box);
        }
    }
}
