package dev.espalier.ecs.level;

import java.util.List;

/** A class of tiles, with the properties that each of them has unless it sets its own. */
public record TileClass(String name, List<TileProperty> properties) {
    public TileClass {
        name = RecordDefaults.text(name);
        properties = RecordDefaults.items(properties);
    }
}
