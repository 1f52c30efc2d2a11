package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.maps.MapProperties;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes to a {@code TiledMap} that have been planned, and are made all or none. For the thread that draws the map. */
public final class TiledMapChange {
    /** The parts of a map, by what a game makes of them when it loads one. */
    enum Part {
        TILES,
        TILESETS,
        LAYER_LIST,
        LAYER_SETTINGS,
        OBJECTS,
        PROPERTIES
    }

    /** Exchanges the value that it holds with the one in the map, so a second call takes the first back. */
    private interface Swap {
        void run();
    }

    private final TiledMap map;
    private final List<Swap> swaps = new ArrayList<>();
    final List<String> descriptions = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    final Set<Part> parts = EnumSet.noneOf(Part.class);

    /** Each tile counts as one change. */
    int total;

    TiledMapChange(TiledMap map) {
        this.map = map;
    }

    void describe(Part part, int count, String description) {
        parts.add(part);
        total += count;
        descriptions.add(description);
    }

    void setField(Object owner, Field field, @Nullable Object value) {
        swaps.add(new Swap() {
            private @Nullable Object held = value;

            @Override
            public void run() {
                Object before = ReflectiveFields.get(field, owner);
                ReflectiveFields.set(field, owner, held);
                held = before;
            }
        });
    }

    void setField(Object owner, String field, @Nullable Object value) {
        setField(owner, MapMembers.field(owner, field), value);
    }

    void setProperty(MapProperties properties, String key, boolean present, @Nullable Object value) {
        swaps.add(new Swap() {
            private boolean holds = present;
            private @Nullable Object held = value;

            @Override
            public void run() {
                boolean had = properties.containsKey(key);
                Object before = properties.get(key);
                if (holds) {
                    properties.put(key, held);
                } else {
                    properties.remove(key);
                }
                holds = had;
                held = before;
            }
        });
    }

    void setCell(TiledMapTileLayer layer, int x, int y, TiledMapTileLayer.@Nullable Cell cell) {
        swaps.add(new Swap() {
            private TiledMapTileLayer.@Nullable Cell held = cell;

            @Override
            public void run() {
                TiledMapTileLayer.Cell before = layer.getCell(x, y);
                layer.setCell(x, y, held);
                held = before;
            }
        });
    }

    /** Makes the writes. If one throws, as a game's own kind of layer may, the map is as it was. */
    public void apply() {
        int done = 0;
        try {
            for (; done < swaps.size(); done++) {
                swaps.get(done).run();
            }
        } catch (RuntimeException | Error e) {
            revertFirst(done);
            throw e;
        }
        outdateOffsets();
    }

    public boolean isEmpty() {
        return total == 0;
    }

    /** Gives a line for each thing that changes, and for each that is skipped. */
    public void report(Consumer<String> changes, Consumer<String> skipped) {
        descriptions.forEach(changes);
        warnings.forEach(skipped);
    }

    /** Takes back {@link #apply}. */
    public void revert() {
        revertFirst(swaps.size());
    }

    private void revertFirst(int count) {
        for (int i = count - 1; i >= 0; i--) {
            swaps.get(i).run();
        }
        outdateOffsets();
    }

    private void outdateOffsets() {
        MapMembers.allLayers(map).forEach(layer -> MapMembers.set(layer, "renderOffsetDirty", true));
    }
}
