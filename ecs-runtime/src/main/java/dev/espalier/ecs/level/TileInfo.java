package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a tileset says about one tile, beyond its picture.
 *
 * @param weight how often it is chosen among tiles that fit equally well
 * @param frames what is drawn in its place, in turn; none for a still tile
 * @param borders null unless it is a nine-slice tile
 * @param customData free text
 * @param properties its own; {@link TilesetData#properties} adds those of its class
 */
public record TileInfo(
        int id,
        String className,
        @Range(min = 0) float weight,
        List<TileShape> shapes,
        List<TileFrame> frames,
        @Nullable TileBorders borders,
        List<String> tags,
        String customData,
        List<TileProperty> properties) {
    public TileInfo {
        className = RecordDefaults.text(className);
        shapes = RecordDefaults.items(shapes);
        frames = RecordDefaults.items(frames);
        tags = RecordDefaults.items(tags);
        customData = RecordDefaults.text(customData);
        properties = RecordDefaults.items(properties);
    }

    /** Tile 0 with nothing set, which gives the defaults of the keys that a file leaves out. */
    public TileInfo() {
        this(0, "", 1, List.of(), List.of(), null, List.of(), "", List.of());
    }

    /** A tile with nothing set. */
    public static TileInfo of(int id) {
        return new TileInfo(id, "", 1, List.of(), List.of(), null, List.of(), "", List.of());
    }

    /** Whether nothing is set, so that a tileset need not list it. */
    public boolean isPlain() {
        return equals(of(id));
    }

    public TileInfo withId(int id) {
        return new TileInfo(id, className, weight, shapes, frames, borders, tags, customData, properties);
    }

    public TileInfo withClass(String className, List<TileProperty> properties) {
        return new TileInfo(id, className, weight, shapes, frames, borders, tags, customData, properties);
    }

    public TileInfo withWeight(float weight) {
        return new TileInfo(id, className, weight, shapes, frames, borders, tags, customData, properties);
    }

    public TileInfo withShapes(List<TileShape> shapes) {
        return new TileInfo(id, className, weight, shapes, frames, borders, tags, customData, properties);
    }

    public TileInfo withFrames(List<TileFrame> frames) {
        return new TileInfo(id, className, weight, shapes, frames, borders, tags, customData, properties);
    }

    public TileInfo withBorders(@Nullable TileBorders borders) {
        return new TileInfo(id, className, weight, shapes, frames, borders, tags, customData, properties);
    }

    public TileInfo withTags(List<String> tags) {
        return new TileInfo(id, className, weight, shapes, frames, borders, tags, customData, properties);
    }

    public TileInfo withCustomData(String customData) {
        return new TileInfo(id, className, weight, shapes, frames, borders, tags, customData, properties);
    }
}
