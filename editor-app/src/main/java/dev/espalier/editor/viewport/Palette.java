package dev.espalier.editor.viewport;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;

/** The theme's colours for a canvas. Style sheets apply only to nodes, so each colour is read from a hidden node. */
final class Palette {
    /** Each is set in the style sheet, as the fill of {@code .ink-NAME}. */
    enum Ink {
        GRID,
        X_AXIS,
        Y_AXIS,
        MARKER,
        DOT,
        SELECTED,
        HOVERED,
        MISSING,
        ARROW,
        MATCH,
        TEXT,
        PAPER
    }

    private final Map<Ink, Rectangle> swatches = new EnumMap<>(Ink.class);
    private final Group node = new Group();

    Palette(Runnable onChange) {
        for (Ink ink : Ink.values()) {
            Rectangle swatch = new Rectangle(0, 0);
            swatch.getStyleClass()
                    .add("ink-" + ink.name().toLowerCase(Locale.ROOT).replace('_', '-'));
            swatch.fillProperty().addListener((property, before, now) -> onChange.run());
            swatches.put(ink, swatch);
            node.getChildren().add(swatch);
        }
        node.setManaged(false);
    }

    Node node() {
        return node;
    }

    Color get(Ink ink) {
        return Objects.requireNonNull(swatches.get(ink)).getFill() instanceof Color color ? color : Color.GRAY;
    }

    Color get(Ink ink, double opacity) {
        return Colors.faded(get(ink), opacity);
    }
}
