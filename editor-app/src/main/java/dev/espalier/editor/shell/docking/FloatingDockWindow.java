package dev.espalier.editor.shell.docking;

import dev.espalier.editor.ui.theme.EditorLogo;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.FocusRing;
import java.util.function.Consumer;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.Window;

/** The window of a floating dock, which stays above the main one. */
final class FloatingDockWindow {
    private static final double MIN_SIZE = 160;

    private final Stage stage = new Stage();
    private final StackPane root;

    /** {@code closing} is asked to take the dock elsewhere when the user closes the window. */
    FloatingDockWindow(
            PanelDock dock, Window owner, Rectangle2D bounds, Runnable closing, Consumer<Rectangle2D> moved) {
        root = new StackPane(dock.node());
        root.getStylesheets().add(EditorTheme.sheet(DockArea.class, "docking.css"));
        Scene scene = new Scene(new StackPane(root, new FocusRing()));
        EditorTheme.style(scene);
        stage.initOwner(owner);
        stage.setScene(scene);
        stage.getIcons().setAll(EditorLogo.icons());
        Rectangle2D box = onAScreen(bounds);
        stage.setX(box.getMinX());
        stage.setY(box.getMinY());
        stage.setWidth(box.getWidth());
        stage.setHeight(box.getHeight());
        stage.setOnCloseRequest(request -> {
            request.consume();
            closing.run();
        });
        Runnable report = () -> {
            if (stage.isShowing()) {
                moved.accept(new Rectangle2D(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight()));
            }
        };
        stage.xProperty().subscribe((before, now) -> report.run());
        stage.yProperty().subscribe((before, now) -> report.run());
        stage.widthProperty().subscribe((before, now) -> report.run());
        stage.heightProperty().subscribe((before, now) -> report.run());
    }

    Stage stage() {
        return stage;
    }

    /** The node that takes the area's style classes. */
    StackPane root() {
        return root;
    }

    void close() {
        stage.hide();
        root.getChildren().clear();
    }

    /** The screen that a window was on may have been unplugged since. */
    private static Rectangle2D onAScreen(Rectangle2D bounds) {
        Rectangle2D screen = Screen.getScreensForRectangle(bounds).stream()
                .findFirst()
                .orElse(Screen.getPrimary())
                .getVisualBounds();
        double width = Math.min(screen.getWidth(), Math.max(MIN_SIZE, bounds.getWidth()));
        double height = Math.min(screen.getHeight(), Math.max(MIN_SIZE, bounds.getHeight()));
        return new Rectangle2D(
                Math.max(screen.getMinX(), Math.min(bounds.getMinX(), screen.getMaxX() - width)),
                Math.max(screen.getMinY(), Math.min(bounds.getMinY(), screen.getMaxY() - height)),
                width,
                height);
    }
}
