package dev.espalier.editor.panels.debug;

import dev.espalier.editor.ui.widgets.CommonWidgets;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.TilePane;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** The small controls that the Debug panel's sections share. They are short, since the dock has little height. */
final class DebugWidgets {
    private DebugWidgets() {}

    static HBox bar(Node... controls) {
        return CommonWidgets.styled(new HBox(controls), "debug-bar");
    }

    /** Some rows, and below them a body that takes the rest of the height. */
    static VBox column(Node body, Node... above) {
        VBox column = new VBox(above);
        column.getChildren().add(body);
        column.setMinSize(0, 0);
        VBox.setVgrow(body, Priority.ALWAYS);
        return column;
    }

    static Button button(String text, String name, Runnable action) {
        Button button = CommonWidgets.button(text, action);
        button.setAccessibleText(name);
        return button;
    }

    static ScrollPane scroller(String name) {
        ScrollPane scroller = new ScrollPane();
        scroller.setAccessibleText(name);
        scroller.setFitToWidth(true);
        scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return scroller;
    }

    /** Shares a scroller's width among as many tiles as fit at this width or more, but no more than there are. */
    static TilePane tiles(ScrollPane scroller, double narrowest, String style) {
        TilePane tiles = CommonWidgets.styled(new TilePane(), style);
        tiles.setTileAlignment(Pos.TOP_LEFT);
        tiles.prefTileWidthProperty()
                .bind(Bindings.createDoubleBinding(
                        () -> {
                            Insets insets = tiles.getInsets();
                            double room = scroller.getViewportBounds().getWidth()
                                    - insets.getLeft()
                                    - insets.getRight()
                                    + tiles.getHgap();
                            double fit = Math.floor(room / (narrowest + tiles.getHgap()));
                            double columns = Math.max(
                                    1, Math.min(fit, tiles.getChildren().size()));
                            return Math.max(1, Math.floor(room / columns - tiles.getHgap()));
                        },
                        scroller.viewportBoundsProperty(),
                        tiles.insetsProperty(),
                        tiles.hgapProperty(),
                        tiles.getChildren()));
        return tiles;
    }

    static <T> ChoiceBox<T> choice(String name, ObjectProperty<T> value, Function<T, String> words, T[] choices) {
        ChoiceBox<T> box = new ChoiceBox<>();
        box.setAccessibleText(name);
        box.setMinWidth(Region.USE_PREF_SIZE);
        box.getItems().setAll(choices);
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T choice) {
                return choice == null ? "" : words.apply(choice);
            }

            @Override
            public T fromString(String text) {
                return value.get();
            }
        });
        box.valueProperty().bindBidirectional(value);
        return box;
    }
}
