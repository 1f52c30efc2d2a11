package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.Range;
import java.util.List;

/**
 * One kind of ground in a {@link TerrainSet}, such as sand.
 *
 * @param id from 1, and unique in its set; 0 stands for no terrain
 * @param color marks it in the editor
 * @param weight multiplies the weight of each tile that shows it
 * @param icon the tile that stands for it, or -1
 */
public record TerrainType(
        @Range(min = 1) int id,
        String name,
        @Color String color,
        @Range(min = 0) float weight,
        int icon,
        String className,
        List<TileProperty> properties) {
    public TerrainType {
        name = RecordDefaults.text(name);
        color = RecordDefaults.text(color);
        className = RecordDefaults.text(className);
        properties = RecordDefaults.items(properties);
    }

    /** Gives the defaults of the keys that a file leaves out. */
    public TerrainType() {
        this(1, "", "#4c9aff");
    }

    /** A terrain of weight 1. */
    public TerrainType(int id, String name, String color) {
        this(id, name, color, 1, -1, "", List.of());
    }
}
