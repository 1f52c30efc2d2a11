package dev.espalier.editor.assets.view;

import dev.espalier.editor.assets.Asset;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import javafx.css.PseudoClass;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;

/** Carries a file from a browser to the viewport or to a folder. */
final class Drags {
    private static final DataFormat FORMAT = new DataFormat("application/x-espalier-asset");

    private Drags() {}

    static void start(Node tile, Asset asset, Optional<Image> picture) {
        Dragboard board = tile.startDragAndDrop(TransferMode.COPY);
        board.setContent(Map.of(FORMAT, asset.file().toString()));
        picture.ifPresent(image -> board.setDragView(image, image.getWidth() / 2, image.getHeight() / 2));
    }

    static void accept(Node target, Predicate<Path> wanted, BiConsumer<Path, Point2D> dropped) {
        PseudoClass over = PseudoClass.getPseudoClass("drop");
        target.addEventHandler(
                DragEvent.DRAG_OVER,
                drag -> carried(drag).filter(wanted).ifPresent(file -> {
                    drag.acceptTransferModes(TransferMode.COPY);
                    target.pseudoClassStateChanged(over, true);
                    drag.consume();
                }));
        target.addEventHandler(DragEvent.DRAG_EXITED, drag -> target.pseudoClassStateChanged(over, false));
        target.addEventHandler(
                DragEvent.DRAG_DROPPED,
                drop -> carried(drop).filter(wanted).ifPresent(file -> {
                    drop.setDropCompleted(true);
                    drop.consume();
                    dropped.accept(file, new Point2D(drop.getX(), drop.getY()));
                }));
    }

    private static Optional<Path> carried(DragEvent drag) {
        return drag.getDragboard().getContent(FORMAT) instanceof String file
                ? Optional.of(Path.of(file))
                : Optional.empty();
    }
}
