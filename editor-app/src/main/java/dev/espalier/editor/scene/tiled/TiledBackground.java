package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.scene.importing.ImageSize;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Imports a map's bounds, and its repeating images, which fill the view in Tiled and span the map here. */
final class TiledBackground {
    private record Repeating(ImportNode layer, SceneDraft.Item item, Sprite sprite, Shape.Vertex at) {}

    private final SceneDraft draft;
    private final TiledProjection projection;
    private final DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
    private final List<Repeating> repeating = new ArrayList<>();

    TiledBackground(SceneDraft draft, TiledProjection projection) {
        this.draft = draft;
        this.projection = projection;
    }

    /** Widens the map by the cells of a map or a chunk. */
    void span(ImportNode cells) {
        Area area = projection.areaOf(
                (int) cells.number("x", 0),
                (int) cells.number("y", 0),
                cells.count("width", 0),
                cells.count("height", 0));
        xs.accept(area.left());
        xs.accept(area.right());
        ys.accept(area.top());
        ys.accept(area.bottom());
    }

    /** The lower edge of what has been spanned so far; 0 if nothing has. */
    double bottom() {
        return ys.getCount() == 0 ? 0 : ys.getMax();
    }

    /** Notes an image layer that lies at a place in the map. */
    void repeat(ImportNode layer, SceneDraft.Item item, Sprite sprite, Shape.Vertex at) {
        if (layer.get("repeatx").flag(false) || layer.get("repeaty").flag(false)) {
            repeating.add(new Repeating(layer, item, sprite, at));
        }
    }

    void finish(ImportNode map, SceneDraft.Item root, Area picture) {
        if (xs.getCount() == 0) {
            span(map);
        }
        repeating.forEach(image -> copies(image, picture));
        LevelBounds bounds = new LevelBounds((float) (xs.getMax() - xs.getMin()), (float) (ys.getMax() - ys.getMin()));
        bounds.x = (float) xs.getMin();
        bounds.y = (float) ys.getMin();
        bounds.background = TypedProperty.hex(map.get("backgroundcolor").color(0));
        root.with(bounds);
    }

    private void copies(Repeating image, Area picture) {
        ImageSize size = ParsedTiledTileset.sizeOf(image.layer);
        int[] rows = steps(image.layer.get("repeaty"), picture.top(), picture.bottom(), image.at.y(), size.height());
        int[] columns = steps(image.layer.get("repeatx"), picture.left(), picture.right(), image.at.x(), size.width());
        int copies = draft.copies(image.layer, (long) rows.length * columns.length);
        for (int i = 0; i < copies; i++) {
            int column = columns[i % columns.length];
            int row = rows[i / columns.length];
            if (row != 0 || column != 0) {
                SceneDraft.Item copy = draft.add(image.item.id() + "-at-" + column + "," + row, "", image.item)
                        .with(new Transform2D(column * (float) size.width(), row * (float) size.height()))
                        .with(image.sprite)
                        .asBackdrop();
                ParsedTiledTileset.colorKey(image.layer, copy);
            }
        }
    }

    private static int[] steps(ImportNode repeats, double from, double to, double start, int size) {
        if (size == 0 || !repeats.flag(false)) {
            return new int[] {0};
        }
        int first = (int) Math.floor((from - start) / size);
        return IntStream.range(first, (int) Math.ceil((to - start) / size))
                .limit(SceneDraft.MAX_COPIES + 1L)
                .toArray();
    }
}
