package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.ui.theme.FxColors;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** Draws the terrains of a tile, and says which of its places a point lies in. */
record TerrainMarkPainter(TerrainSet.Kind kind, boolean middles, IntFunction<Color> colors) {
    /** One of a tile's nine places, each axis from -1 to 1. */
    record Place(int dx, int dy) {}

    static TerrainMarkPainter of(TilesetData data, TerrainSet set) {
        Map<Integer, Color> colors = new HashMap<>();
        set.terrains().forEach(terrain -> colors.put(terrain.id(), FxColors.parse(terrain.color())));
        return new TerrainMarkPainter(
                set.kind(), TerrainPatterns.hasMiddles(data, set), id -> colors.getOrDefault(id, Color.GRAY));
    }

    private boolean shows(int dx, int dy) {
        return (dx == 0 && dy == 0) ? middles : kind.uses(dx, dy);
    }

    List<Place> places() {
        return IntStream.range(0, 9)
                .mapToObj(i -> new Place(i % 3 - 1, i / 3 - 1))
                .filter(it -> shows(it.dx, it.dy))
                .toList();
    }

    /** The place whose box is nearest to a point. */
    Place placeAt(BoundingRect tile, double x, double y) {
        return Collections.min(places(), Comparator.comparingDouble(place -> {
            BoundingRect box = boxOf(tile, place.dx, place.dy);
            return Math.hypot((box.centerX() - x) / tile.width(), (box.centerY() - y) / tile.height());
        }));
    }

    BoundingRect boxOf(BoundingRect tile, int dx, int dy) {
        return new BoundingRect(
                tile.left() + tile.width() * start(dx),
                tile.top() + tile.height() * start(dy),
                tile.left() + tile.width() * start(dx + 1),
                tile.top() + tile.height() * start(dy + 1));
    }

    private double start(int place) {
        return kind == TerrainSet.Kind.CORNER && (place == 0 || place == 1) ? 0.5 : (place + 1) / 3.0;
    }

    private int shownAt(TerrainTile tile, int dx, int dy) {
        return Math.abs(dx) > 1 || Math.abs(dy) > 1 || !shows(dx, dy) ? 0 : tile.at(dx, dy);
    }

    /** Takes the tile's box on the canvas. The fill is faint over art, so a line follows each terrain's border. */
    void paint(GraphicsContext g, BoundingRect box, TerrainTile tile, double opacity) {
        int step = kind == TerrainSet.Kind.CORNER ? 2 : 1;
        for (Place place : places()) {
            int terrain = tile.at(place.dx, place.dy);
            if (terrain != 0) {
                BoundingRect exact = boxOf(box, place.dx, place.dy);
                double left = Math.rint(exact.left());
                double top = Math.rint(exact.top());
                double width = Math.rint(exact.right()) - left;
                double height = Math.rint(exact.bottom()) - top;
                g.setFill(FxColors.faded(colors.apply(terrain), opacity));
                g.fillRect(left, top, width, height);
                g.setFill(colors.apply(terrain));
                if (place.dx > -1 && shownAt(tile, place.dx - step, place.dy) != terrain) {
                    g.fillRect(left, top, 1, height);
                }
                if (place.dx < 1 && shownAt(tile, place.dx + step, place.dy) != terrain) {
                    g.fillRect(left + width - 1, top, 1, height);
                }
                if (place.dy > -1 && shownAt(tile, place.dx, place.dy - step) != terrain) {
                    g.fillRect(left, top, width, 1);
                }
                if (place.dy < 1 && shownAt(tile, place.dx, place.dy + step) != terrain) {
                    g.fillRect(left, top + height - 1, width, 1);
                }
            }
        }
    }

    /** A small picture of marks. An edge set's corners are filled in, as the art would have them. */
    void paintGlyph(GraphicsContext g, BoundingRect box, TerrainTile tile) {
        g.setFill(Color.gray(0.5, 0.25));
        g.fillRect(box.left(), box.top(), box.width(), box.height());
        if (kind == TerrainSet.Kind.EDGE && middles) {
            int terrain = tile.at(0, 0);
            int pattern = TerrainPatterns.filled(TerrainPatterns.of((dx, dy) -> tile.at(dx, dy) == terrain));
            TerrainTile filled = tile;
            for (int corner = 0; corner < 4; corner++) {
                int dx = corner % 2 * 2 - 1;
                int dy = corner / 2 * 2 - 1;
                filled = TerrainPatterns.has(pattern, dx, dy) ? filled.with(dx, dy, terrain) : filled;
            }
            new TerrainMarkPainter(TerrainSet.Kind.MIXED, true, colors).paint(g, box, filled, 1);
        } else {
            paint(g, box, tile, 1);
        }
    }
}
