package dev.espalier.editor.ui.widgets;

import javafx.beans.binding.Bindings;
import javafx.collections.ObservableList;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.TilePane;

/** Scrolls tiles that share its width: as many in a row as fit, but no more than there are. */
public final class TileScroller extends ScrollPane {
    private final TilePane tiles = new TilePane();

    public TileScroller(String name, double narrowest, String style, Node whenEmpty) {
        setAccessibleText(name);
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        contentProperty()
                .bind(Bindings.when(Bindings.isEmpty(tiles())).then(whenEmpty).otherwise(tiles));
        tiles.getStyleClass().add(style);
        tiles.setTileAlignment(Pos.TOP_LEFT);
        tiles.prefTileWidthProperty()
                .bind(Bindings.createDoubleBinding(
                        () -> tileWidth(narrowest),
                        viewportBoundsProperty(),
                        tiles.insetsProperty(),
                        tiles.hgapProperty(),
                        tiles()));
    }

    public ObservableList<Node> tiles() {
        return tiles.getChildren();
    }

    private double tileWidth(double narrowest) {
        Insets insets = tiles.getInsets();
        double room = getViewportBounds().getWidth() - insets.getLeft() - insets.getRight() + tiles.getHgap();
        double fit = Math.floor(room / (narrowest + tiles.getHgap()));
        double columns = Math.max(1, Math.min(fit, tiles().size()));
        return Math.max(1, Math.floor(room / columns - tiles.getHgap()));
    }
}
