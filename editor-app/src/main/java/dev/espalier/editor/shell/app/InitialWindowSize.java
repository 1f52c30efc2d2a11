package dev.espalier.editor.shell.app;

import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.stage.Stage;
import javafx.util.Duration;

/** Requests a new window's size again, since some X11 window managers apply the minimum size at first. */
final class InitialWindowSize {
    private static final double FRAME = 48;

    private InitialWindowSize() {}

    static void keep(Stage stage, double width, double height) {
        stage.setWidth(width);
        stage.setHeight(height);
        Animation checks = new Timeline(new KeyFrame(Duration.millis(150), tick -> {
            if (stage.isShowing()
                    && stage.getWidth() < width - FRAME
                    && stage.getWidth() < stage.getMinWidth() + FRAME) {
                stage.setWidth(width);
                stage.setHeight(height);
                stage.centerOnScreen();
            }
        }));
        checks.setCycleCount(10);
        checks.play();
    }
}
