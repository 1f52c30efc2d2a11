package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.editor.scene.tiled.document.TiledElement;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes an integer grid as rectangles, which is the form in which games read collision from a map. */
final class TiledIntGridExporter {
    /** Cells of one value. The far edges are outside. */
    private record Block(int value, int left, int top, int right, int bottom) {}

    private TiledIntGridExporter() {}

    /** Each has its meaning as its class, and the property {@code value}. Takes the grid's place in its layer. */
    static List<TiledElement> rectangles(String key, IntGrid numbers, Affine2D place) {
        Map<Integer, String> meanings = new HashMap<>();
        Objects.requireNonNullElse(numbers.meanings, List.<IntGrid.Meaning>of()).stream()
                .filter(Objects::nonNull)
                .forEach(it -> meanings.put(it.value(), Objects.toString(it.name(), "")));
        List<TiledElement> objects = new ArrayList<>();
        for (Block block : blocks(numbers)) {
            double x = place.x(block.left * (double) numbers.grid.cellWidth, 0);
            double y = place.y(0, block.top * (double) numbers.grid.cellHeight);
            double farX = place.x(block.right * (double) numbers.grid.cellWidth, 0);
            double farY = place.y(0, block.bottom * (double) numbers.grid.cellHeight);
            objects.add(new TiledElement("object", key + " " + block.left + "," + block.top)
                    .put("name", "")
                    .put("type", meanings.getOrDefault(block.value, ""))
                    .put("x", Math.min(x, farX))
                    .put("y", Math.min(y, farY))
                    .put("width", Math.abs(farX - x))
                    .put("height", Math.abs(farY - y))
                    .put("rotation", 0)
                    .put("visible", true)
                    .add("properties", TiledPropertyExporter.plain("value", "int", Value.of(block.value))));
        }
        return objects;
    }

    /** Joins equal cells along each row, and then equal runs of neighbouring rows. */
    private static List<Block> blocks(IntGrid numbers) {
        List<Block> runs = new ArrayList<>();
        numbers.each((cell, value) -> {
            Block last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
            if (last != null && last.value == value && last.top == cell.y() && last.right == cell.x()) {
                runs.set(runs.size() - 1, new Block(value, last.left, last.top, last.right + 1, last.bottom));
            } else {
                runs.add(new Block(value, cell.x(), cell.y(), cell.x() + 1, cell.y() + 1));
            }
        });
        List<Block> blocks = new ArrayList<>();
        Map<Block, Integer> awaited = new HashMap<>();
        for (Block run : runs) {
            Integer above = awaited.remove(run);
            if (above == null) {
                blocks.add(run);
            } else {
                blocks.set(above, new Block(run.value, run.left, blocks.get(above).top, run.right, run.bottom));
            }
            awaited.put(
                    new Block(run.value, run.left, run.bottom, run.right, run.bottom + 1),
                    above == null ? blocks.size() - 1 : above);
        }
        return blocks;
    }
}
