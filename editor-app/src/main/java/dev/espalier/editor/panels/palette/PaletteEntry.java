package dev.espalier.editor.panels.palette;

import dev.espalier.editor.panels.assets.actions.PlaceableContent;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the palette offers.
 *
 * @param type the component that makes an entity one of these, if that is known
 * @param layer the name of the layer of a map that it usually goes in, or the empty string
 */
record PaletteEntry(
        PlaceableContent content, String group, @Nullable TypeDef type, String layer) {
    /**
     * How many there may be.
     *
     * @param per {@code layer}, {@code level} or {@code world}
     * @param then what one more click does: {@code refuse}, {@code moveFirst} or {@code moveLast}
     */
    record Limit(int count, String per, String then) {
        @Override
        public String toString() {
            return count + " per " + per;
        }
    }

    /** The size of the cells that it is placed in, and where in a cell its origin goes, from 0 to 1. */
    record CellPivot(double size, double x, double y) {}

    /** Null if it is placed as the viewport snaps. */
    @Nullable
    CellPivot grid() {
        return type != null && type.toValue().get("grid") instanceof Value.Struct grid
                ? new CellPivot(
                        SnapSettings.number(grid, "cell"),
                        SnapSettings.number(grid, "pivotX"),
                        SnapSettings.number(grid, "pivotY"))
                : null;
    }

    String name() {
        return content.name();
    }

    /** As {@code #rrggbb}; empty if it has none. */
    String color() {
        return type != null
                        && type.toValue().get("color") instanceof Value.Text color
                        && color.value().matches("#\\p{XDigit}{6}")
                ? color.value()
                : "";
    }

    Optional<Limit> limit() {
        return type != null
                        && type.toValue().get("limit") instanceof Value.Struct limit
                        && limit.get("count") instanceof Num count
                        && count.asDouble() >= 1
                ? Optional.of(new Limit(
                        (int) count.asDouble(),
                        limit.get("per") instanceof Value.Text per ? per.value() : "level",
                        limit.get("then") instanceof Value.Text then ? then.value() : "refuse"))
                : Optional.empty();
    }

    /** For a tooltip. */
    String description() {
        List<String> lines = new ArrayList<>(List.of(name()));
        if (type != null) {
            lines.add(type.tooltip());
            lines.add(type.fields().stream().map(FieldDef::name).collect(Collectors.joining(", ")));
        }
        limit().ifPresent(limit -> lines.add("At most " + limit));
        lines.removeIf(String::isEmpty);
        return String.join("\n", lines);
    }
}
