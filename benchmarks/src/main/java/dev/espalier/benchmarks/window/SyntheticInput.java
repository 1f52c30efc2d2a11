package dev.espalier.benchmarks.window;

import dev.espalier.benchmarks.harness.BenchmarkTrial;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;

/** Sends a node the events of a mouse and a keyboard. Points are the node's own. */
public final class SyntheticInput {
    private static final int PAN_PIXELS = 12;
    private static final int PAN_FRAMES = 15;

    private SyntheticInput() {}

    public static void mouse(Node node, EventType<MouseEvent> type, MouseButton button, double x, double y) {
        Point2D at = node.localToScene(x, y);
        boolean down = !type.equals(MouseEvent.MOUSE_RELEASED);
        node.fireEvent(new MouseEvent(
                type,
                at.getX(),
                at.getY(),
                at.getX(),
                at.getY(),
                button,
                1,
                false,
                false,
                false,
                false,
                down && button == MouseButton.PRIMARY,
                down && button == MouseButton.MIDDLE,
                false,
                false,
                false,
                true,
                null));
    }

    public static void click(Node node, double x, double y) {
        mouse(node, MouseEvent.MOUSE_PRESSED, MouseButton.PRIMARY, x, y);
        mouse(node, MouseEvent.MOUSE_RELEASED, MouseButton.PRIMARY, x, y);
    }

    public static void key(Node node, KeyCode code) {
        node.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", code, false, false, false, false));
    }

    public static void scroll(Node node, double x, double y, double amount) {
        Point2D at = node.localToScene(x, y);
        node.fireEvent(new ScrollEvent(
                ScrollEvent.SCROLL,
                at.getX(),
                at.getY(),
                at.getX(),
                at.getY(),
                false,
                false,
                false,
                false,
                false,
                false,
                0,
                amount,
                0,
                amount,
                ScrollEvent.HorizontalTextScrollUnits.NONE,
                0,
                ScrollEvent.VerticalTextScrollUnits.NONE,
                0,
                0,
                null));
    }

    /**
     * Drags a viewport out and back with the middle button, a step in each frame, and gives the frames' times. Not on
     * the UI thread. Fails unless the picture moves.
     */
    public static List<Long> pan(Node viewport, int trips) {
        Supplier<int[]> picture = () -> HeadlessWindowDriver.pixels(
                viewport,
                0,
                (int) viewport.getLayoutBounds().getHeight() / 2,
                (int) viewport.getLayoutBounds().getWidth(),
                8);
        HeadlessWindowDriver.run(() -> mouse(viewport, MouseEvent.MOUSE_PRESSED, MouseButton.MIDDLE, 100, 100));
        IntConsumer step = frame -> {
            int out = PAN_FRAMES - Math.abs((frame + 1) % (2 * PAN_FRAMES) - PAN_FRAMES);
            mouse(viewport, MouseEvent.MOUSE_DRAGGED, MouseButton.MIDDLE, 100 + out * PAN_PIXELS, 100 + out);
        };
        int[] before = HeadlessWindowDriver.get(picture);
        HeadlessWindowDriver.frames(PAN_FRAMES, step);
        HeadlessWindowDriver.until(() -> true);
        BenchmarkTrial.check(!Arrays.equals(before, HeadlessWindowDriver.get(picture)), "the picture stood still");
        List<Long> times =
                HeadlessWindowDriver.frames((2 * trips + 1) * PAN_FRAMES, frame -> step.accept(frame + PAN_FRAMES));
        HeadlessWindowDriver.run(() -> {
            mouse(viewport, MouseEvent.MOUSE_RELEASED, MouseButton.MIDDLE, 100, 100);
            mouse(viewport, MouseEvent.MOUSE_EXITED, MouseButton.NONE, 100, 100);
        });
        return times;
    }
}
