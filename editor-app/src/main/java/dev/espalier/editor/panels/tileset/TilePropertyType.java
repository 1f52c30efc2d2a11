package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.TileProperty;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types of property that can be typed in, each with the way between its value and its text. */
enum TilePropertyType {
    BOOLEAN("bool"),
    INT("int"),
    FLOAT("float"),
    STRING("string"),
    COLOR("color"),
    FILE("file");

    final String title;

    TilePropertyType(String title) {
        this.title = title;
    }

    /** Null for a group or an entity. */
    static @Nullable TilePropertyType of(TileProperty property) {
        return Stream.of(values())
                .filter(type -> type.blank("").getClass().equals(property.getClass()))
                .findFirst()
                .orElse(null);
    }

    TileProperty blank(String name) {
        return parse(name, this == INT || this == FLOAT ? "0" : "");
    }

    /** Throws {@link IllegalArgumentException} with a message for the user. */
    TileProperty parse(String name, String text) {
        return switch (this) {
            case BOOLEAN -> new TileProperty.OfBoolean(name, Boolean.parseBoolean(text));
            case INT -> new TileProperty.OfInt(name, Long.parseLong(checked(text, "-?\\d{1,18}", "a whole number")));
            case FLOAT ->
                new TileProperty.OfFloat(
                        name,
                        Double.parseDouble(checked(text, "-?(\\d+\\.?\\d*|\\.\\d+)([eE]-?\\d{1,2})?", "a number")));
            case STRING -> new TileProperty.OfString(name, text);
            case COLOR -> new TileProperty.OfColor(name, text.isEmpty() ? "" : TilesetField.color(text));
            case FILE -> new TileProperty.OfFile(name, text);
        };
    }

    private static String checked(String text, String pattern, String what) {
        if (!text.matches(pattern)) {
            throw new IllegalArgumentException("Enter " + what + ".");
        }
        return text;
    }

    static String text(TileProperty property) {
        if (property instanceof TileProperty.OfBoolean it) {
            return Boolean.toString(it.value());
        } else if (property instanceof TileProperty.OfInt it) {
            return Long.toString(it.value());
        } else if (property instanceof TileProperty.OfFloat it) {
            return Double.toString(it.value());
        } else if (property instanceof TileProperty.OfString it) {
            return it.value();
        } else if (property instanceof TileProperty.OfColor it) {
            return it.value();
        } else if (property instanceof TileProperty.OfFile it) {
            return it.value();
        }
        return property instanceof TileProperty.OfEntity it ? Objects.toString(it.value(), "none") : "";
    }
}
