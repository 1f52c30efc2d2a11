package dev.espalier.editor.panels.viewport.offscreen;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.draw.Renderer;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.PixelRaster;
import dev.espalier.editor.panels.viewport.render.RasterTexture;
import dev.espalier.editor.panels.viewport.render.ShapeDrawing;
import dev.espalier.editor.panels.viewport.render.TileRasters;
import dev.espalier.editor.panels.viewport.render.ViewportFigure;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Draws a level a band of rows at a time, so that a large picture needs little memory. */
public final class LevelBands implements Renderer {
    private static final int BAND_PIXELS = 1 << 22;

    /** Keeps a size that is whole but for rounding from losing its last pixel. */
    private static final double SLACK = 1e-6;

    final int width;
    final int height;

    /** From the world to the pixels of the whole picture. */
    final Affine2D toPicture;

    private final DrawableLevel level;
    private final PixelRaster band;
    private @Nullable RasterSurface shapes;
    private int bandTop = -1;
    private Affine2D toBand = Affine2D.IDENTITY;
    private Entity entity = Entity.NONE;
    private boolean mirrorsTiles;
    private Predicate<Entity> wanted = any -> true;
    private boolean skipped;

    LevelBands(DrawableLevel level, BoundingRect area, double scale) {
        if (area.isEmpty()) {
            throw new EcsException(
                    EcsException.Reason.BAD_ARCHIVE, level.file() + " has no visible tiles, sprites or shapes to draw");
        }
        double across = Math.max(1, Math.floor(area.width() * scale + SLACK));
        double down = Math.max(1, Math.floor(area.height() * scale + SLACK));
        PngPicture.checkSize(across, down);
        this.level = level;
        width = (int) across;
        height = (int) down;
        toPicture = level.isYUp()
                ? new Affine2D(scale, 0, 0, -scale, -area.left() * scale, area.bottom() * scale)
                : new Affine2D(scale, 0, 0, scale, -area.left() * scale, -area.top() * scale);
        band = new PixelRaster(width, Math.min(height, BAND_PIXELS / width));
    }

    /** Draws an area of a level, with this many pixels to a unit. */
    public static PngPicture picture(DrawableLevel level, BoundingRect area, double scale) {
        LevelBands bands = new LevelBands(level, area, scale);
        return PngPicture.of(bands.width, bands.height, (y, into) -> bands.copyRow(y, into, 0));
    }

    /** Leaves the other entities out. Call it before the first row is read. */
    void drawOnly(Predicate<Entity> entities) {
        wanted = entities;
    }

    /** Copies one row's premultiplied pixels. Rows are cheapest in order. */
    void copyRow(int y, int[] into, int offset) {
        int top = y - y % band.height();
        if (top != bandTop) {
            bandTop = top;
            toBand = new Affine2D(1, 0, 0, 1, 0, -top).times(toPicture);
            band.restart(0, 0, width, band.height());
            BoundingRect view = bandRect().grown(1).through(toBand.inverse());
            level.scenery.draw(new Area(view.left(), view.top(), view.right(), view.bottom()), this);
        }
        System.arraycopy(band.pixels(), (y - top) * width, into, offset, width);
    }

    private BoundingRect bandRect() {
        return new BoundingRect(0, 0, width, band.height());
    }

    @Override
    public void startEntity(Entity next) {
        entity = next;
        skipped = !wanted.test(next);
        mirrorsTiles = level.world.has(next, TileLayer.class) && level.isUpsideDown(next);
    }

    @Override
    public int imageWidth(String image) {
        return level.textures.width(image);
    }

    @Override
    public int imageHeight(String image) {
        return level.textures.height(image);
    }

    @Override
    public void draw(Piece piece) {
        if (skipped) {
            return;
        }
        RasterTexture texture = level.textures.of(piece);
        // The crossed box of a background would cover the level.
        if (texture != TileRasters.MISSING || !level.isBackdrop(entity)) {
            band.draw(texture, toBand.times(TileRasters.unit(piece, mirrorsTiles)), piece.color() >>> 24);
        }
    }

    @Override
    public void draw(Shape shape, WorldTransform place) {
        if (skipped) {
            return;
        }
        IntGrid numbers = level.gridOf(entity);
        if (numbers != null) {
            drawCells(numbers, toBand.times(DrawableLevel.affine(place)));
        } else {
            inBand(shape, place).ifPresent(figure -> {
                if (level.isTiledMap() && shape.strokeWidth > 0) {
                    TiledObjectDrawing.draw(shapes(), figure, level.isIsometric());
                } else {
                    ShapeDrawing.shape(shapes(), figure, figure.world(), 1);
                }
            });
        }
    }

    @Override
    public void draw(TextBlock text, Shape box, WorldTransform place) {
        if (skipped) {
            return;
        }
        // Words may overflow their box, so they are drawn in every band.
        try {
            ViewportFigure.OfShape figure = figure(box, place);
            ShapeDrawing.text(shapes(), text, figure, figure.world());
        } catch (InternalError | LinkageError noFonts) {
            level.warn("text is left out, since Java finds no fonts on this machine: " + noFonts.getMessage());
        }
    }

    private ViewportFigure.OfShape figure(Shape shape, WorldTransform place) {
        return ViewportFigure.OfShape.of(0, toBand.times(DrawableLevel.affine(place)), shape);
    }

    private Optional<ViewportFigure.OfShape> inBand(Shape shape, WorldTransform place) {
        return Optional.of(figure(shape, place))
                .filter(it -> it.world().determinant() != 0
                        && it.bounds()
                                .grown(TiledObjectDrawing.REACH
                                        + 1
                                        + (shape.strokeWidth > 0
                                                ? shape.strokeWidth * it.world().stretch()
                                                : 0))
                                .touches(bandRect()));
    }

    private void drawCells(IntGrid numbers, Affine2D map) {
        Map<Integer, RasterTexture> swatches = new HashMap<>();
        int opacity = ArgbColors.faded(ArgbColors.WHITE, numbers.opacity) >>> 24;
        CellBox near = GridGeometry.cellsNear(numbers.grid, map, 0, 0, width, band.height(), 0);
        DrawableLevel.eachCell(
                numbers,
                near,
                (cell, value) -> band.draw(
                        swatches.computeIfAbsent(
                                value, it -> TileRasters.cell(numbers.grid, TileRasters.colorOf(numbers, it))),
                        map.times(cell),
                        opacity));
    }

    private RasterSurface shapes() {
        if (shapes == null) {
            shapes = new RasterSurface(band);
        }
        return shapes;
    }
}
