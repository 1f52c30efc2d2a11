package dev.espalier.editor.shell.app;

import dev.espalier.editor.testing.Fx;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.input.MouseButton;

/** A window test that clicks and drags on a level. */
abstract class LevelWindowTest extends EditorWindowTest {
    /** Where the origin of the world is on the screen. */
    Point2D origin = Point2D.ZERO;

    /** From the coordinates in the viewport's corner. A new scene is at 100%. */
    void findTheOrigin() {
        Node view = named("Viewport");
        Bounds box = Fx.get(() -> view.localToScreen(view.getLayoutBounds()));
        Point2D middle = new Point2D(Math.rint(box.getCenterX()), Math.rint(box.getCenterY()));
        jump(middle);
        Labeled corner = (Labeled) seen(node -> node.getStyleClass().contains("coordinates"));
        String[] words = Fx.get(corner::getText).split(" +", -1);
        origin = middle.subtract(Double.parseDouble(words[1]), Double.parseDouble(words[3]));
    }

    void pull(Point2D from, Point2D to) {
        jump(from);
        press(MouseButton.PRIMARY);
        jump(from.midpoint(to));
        jump(to);
        release(MouseButton.PRIMARY);
    }

    void click(Node node) {
        click(Fx.get(() -> point(node).query()));
    }

    void click(Point2D at) {
        jump(at);
        clickOn(MouseButton.PRIMARY);
    }

    /** The robot's own moves go pixel by pixel, and wait for a frame at each. */
    void jump(Point2D to) {
        robotContext().getMouseRobot().move(to);
    }

    Node labelled(String text) {
        return seen(node -> node instanceof Labeled label && text.equals(label.getText()) && !node.isDisabled());
    }

    /** Presses a button once it is enabled, wherever its panel has been scrolled to. */
    void fire(String name) {
        Node button =
                seen(node -> name.equals(node.getAccessibleText()) && node instanceof ButtonBase && !node.isDisabled());
        Fx.run(((ButtonBase) button)::fire);
    }
}
