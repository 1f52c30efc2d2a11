package dev.espalier.editor.panels.assets.view;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.css.PseudoClass;
import javafx.event.EventHandler;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.InputEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseDragEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;

/**
 * Drags a file from an asset browser to the viewport or to a folder. The drag never leaves the window, so it does not
 * use the system's drag and drop, which loses a quick drop on a busy machine.
 */
final class AssetDragAndDrop {
    private static final Object CARRIED = new Object();
    private static final PseudoClass OVER = PseudoClass.getPseudoClass("drop");

    private AssetDragAndDrop() {}

    /** Lets a tile be dragged, with its picture under the pointer. Escape cancels the drag. */
    static void offer(Node tile, Supplier<Optional<Path>> file, Supplier<Optional<Image>> picture) {
        // A busy machine may report a quick drag as a press and a release, with no move between them.
        boolean[] detected = {false};
        tile.addEventHandler(MouseEvent.MOUSE_PRESSED, press -> detected[0] = false);
        tile.addEventHandler(MouseEvent.MOUSE_RELEASED, release -> {
            Node under = release.getPickResult().getIntersectedNode();
            if (!detected[0]
                    && release.getButton() == MouseButton.PRIMARY
                    && under != null
                    && !tile.contains(release.getX(), release.getY())) {
                tile.getProperties().put(CARRIED, file.get().orElse(null));
                under.fireEvent(MouseEvent.copyForMouseDragEvent(
                        release, under, under, MouseDragEvent.MOUSE_DRAG_RELEASED, tile, release.getPickResult()));
            }
        });
        tile.setOnDragDetected(drag -> {
            detected[0] = true;
            Scene scene = tile.getScene();
            if (drag.getButton() == MouseButton.PRIMARY
                    && file.get().isPresent()
                    && scene != null
                    && scene.getRoot() instanceof Pane window) {
                tile.startFullDrag();
                tile.getProperties().put(CARRIED, file.get().orElseThrow());
                new DragPreview(tile, window, picture.get()).follow(drag);
            }
        });
    }

    /** The dragged picture. It listens on the window, since the tile's row may be rebuilt during the drag. */
    private static final class DragPreview implements EventHandler<InputEvent> {
        private final Node tile;
        private final Pane window;
        private final ImageView view = new ImageView();

        DragPreview(Node tile, Pane window, Optional<Image> picture) {
            this.tile = tile;
            this.window = window;
            picture.ifPresent(view::setImage);
            view.setFitWidth(ThumbnailCache.SIZE);
            view.setPreserveRatio(true);
            view.setManaged(false);
            view.setMouseTransparent(true);
            view.setOpacity(0.75);
            tile.setCursor(Cursor.CLOSED_HAND);
            window.getChildren().add(view);
            window.addEventFilter(InputEvent.ANY, this);
        }

        void follow(MouseEvent pointer) {
            view.relocate(
                    pointer.getSceneX() - ThumbnailCache.SIZE / 2.0, pointer.getSceneY() - ThumbnailCache.SIZE / 2.0);
        }

        @Override
        public void handle(InputEvent event) {
            if (event instanceof KeyEvent key && key.getCode() == KeyCode.ESCAPE) {
                tile.getProperties().remove(CARRIED);
                key.consume();
                end();
            } else if (event instanceof MouseEvent pointer) {
                follow(pointer);
                if (!pointer.isPrimaryButtonDown()) {
                    end();
                }
            }
        }

        private void end() {
            tile.setCursor(null);
            window.getChildren().remove(view);
            window.removeEventFilter(InputEvent.ANY, this);
        }
    }

    static void accept(Node target, Predicate<Path> wanted, BiConsumer<Path, Point2D> dropped) {
        target.addEventHandler(
                MouseDragEvent.MOUSE_DRAG_ENTERED,
                drag -> target.pseudoClassStateChanged(
                        OVER, carried(drag).filter(wanted).isPresent()));
        target.addEventHandler(MouseDragEvent.MOUSE_DRAG_EXITED, drag -> target.pseudoClassStateChanged(OVER, false));
        target.addEventFilter(
                MouseDragEvent.MOUSE_DRAG_RELEASED,
                drop -> carried(drop)
                        .filter(wanted)
                        .ifPresent(file -> dropped.accept(file, new Point2D(drop.getX(), drop.getY()))));
    }

    private static Optional<Path> carried(MouseDragEvent drag) {
        return drag.getGestureSource() instanceof Node tile
                        && tile.getProperties().get(CARRIED) instanceof Path file
                ? Optional.of(file)
                : Optional.empty();
    }
}
