package dev.espalier.editor.panels.viewport.render;

import dev.espalier.editor.ui.theme.FxColors;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;

/** The theme's colours for a canvas. Style sheets apply only to nodes, so each colour is read from a hidden node. */
public final class ViewportThemeColors {
    /** Each is set in the style sheet, as the fill of {@code .ink-NAME}. */
    public enum ColorRole {
        GRID,
        X_AXIS,
        Y_AXIS,
        MARKER,
        DOT,
        SELECTED,
        HOVERED,
        MISSING,
        ARROW,
        FIELD,
        STATIC_BODY,
        MOVING_BODY,
        JOINT,
        MATCH,
        TEXT,
        PAPER
    }

    private final Map<ColorRole, Rectangle> swatches = new EnumMap<>(ColorRole.class);
    private final Group node = new Group();

    public ViewportThemeColors(Runnable onChange) {
        for (ColorRole ink : ColorRole.values()) {
            Rectangle swatch = new Rectangle(0, 0);
            swatch.getStyleClass()
                    .add("ink-" + ink.name().toLowerCase(Locale.ROOT).replace('_', '-'));
            swatch.fillProperty().addListener((property, before, now) -> onChange.run());
            swatches.put(ink, swatch);
            node.getChildren().add(swatch);
        }
        node.setManaged(false);
    }

    public Node node() {
        return node;
    }

    public Color get(ColorRole ink) {
        return Objects.requireNonNull(swatches.get(ink)).getFill() instanceof Color color ? color : Color.GRAY;
    }

    public Color get(ColorRole ink, double opacity) {
        return FxColors.faded(get(ink), opacity);
    }
}
