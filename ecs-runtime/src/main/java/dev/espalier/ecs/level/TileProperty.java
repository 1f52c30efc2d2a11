package dev.espalier.ecs.level;

import dev.espalier.ecs.Entity;
import dev.espalier.reflect.annotation.AssetPath;
import dev.espalier.reflect.annotation.Color;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named and typed value on a tile, a collision shape or a terrain. {@link TileProperties} looks them up. */
public sealed interface TileProperty {
    /** Empty for an item of a list. */
    String name();

    /** True or false. */
    record OfBoolean(String name, boolean value) implements TileProperty {
        public OfBoolean {
            name = RecordDefaults.text(name);
        }
    }

    /** A whole number. */
    record OfInt(String name, long value) implements TileProperty {
        public OfInt {
            name = RecordDefaults.text(name);
        }
    }

    /** Any number. */
    record OfFloat(String name, double value) implements TileProperty {
        public OfFloat {
            name = RecordDefaults.text(name);
        }
    }

    /** Text, or the name of an enum's constant. */
    record OfString(String name, String value) implements TileProperty {
        public OfString {
            name = RecordDefaults.text(name);
            value = RecordDefaults.text(value);
        }
    }

    /** {@code #rrggbb} or {@code #rrggbbaa}. */
    record OfColor(String name, @Color String value) implements TileProperty {
        public OfColor {
            name = RecordDefaults.text(name);
            value = RecordDefaults.text(value);
        }
    }

    /** A path, relative to the file that holds the tileset. */
    record OfFile(String name, @AssetPath String value) implements TileProperty {
        public OfFile {
            name = RecordDefaults.text(name);
            value = RecordDefaults.text(value);
        }
    }

    /** An entity of the scene that holds the tileset. */
    record OfEntity(String name, @Nullable Entity value) implements TileProperty {
        public OfEntity {
            name = RecordDefaults.text(name);
        }
    }

    /** The named members of a nested class, or the unnamed items of a list. */
    record OfGroup(String name, List<TileProperty> value) implements TileProperty {
        public OfGroup {
            name = RecordDefaults.text(name);
            value = RecordDefaults.items(value);
        }
    }
}
