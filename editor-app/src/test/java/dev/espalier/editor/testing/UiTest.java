package dev.espalier.editor.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.tasks.UserNotice;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.inspector.internal.client.WorldClient;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.stage.Window;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.robot.Motion;
import org.testfx.robot.MouseRobot;
import org.testfx.service.query.PointQuery;
import org.testfx.service.query.impl.PointQueryBase;
import org.testfx.util.NodeQueryUtils;
import org.testfx.util.WaitForAsyncUtils;

/**
 * A test with a robot, a themed window and a home folder of its own. It closes what it opened, and fails when the UI
 * thread threw. The screen is 1280 by 800.
 */
public abstract class UiTest extends FxRobot {
    /** What the sessions announced and reported. */
    protected final List<UserNotice> notices = new CopyOnWriteArrayList<>();

    protected final UserFeedback feedback = new UserFeedback();

    @TempDir
    protected Path home;

    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    private String homeBefore;

    @BeforeEach
    protected final void startUi() {
        homeBefore = System.setProperty("espalier.home", home.toString());
        feedback.onNotice(notices::add);
        Fx.run(() -> {
            Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> uncaught.add(failure));
            EditorTheme.DARK.apply();
        });
    }

    @AfterEach
    protected final void stopUi() {
        release(new KeyCode[0]);
        release(new MouseButton[0]);
        // A pointer left over a control would hover, and raise a tooltip, in the next test's window.
        robotContext().getMouseRobot().move(new Point2D(1279, 799));
        Fx.run(() -> {
            closers.forEach(Runnable::run);
            List.copyOf(Window.getWindows()).forEach(Window::hide);
        });
        if (homeBefore == null) {
            System.clearProperty("espalier.home");
        } else {
            System.setProperty("espalier.home", homeBefore);
        }
        assertThat(uncaught).as("thrown on the UI thread").isEmpty();
    }

    /** The robot's own lookup reads the scene from the test's thread, and gives up on a node that the next frame would show. */
    @Override
    public FxRobot clickOn(String query, Motion motion, MouseButton... buttons) {
        return clickOn(visible(query), motion, buttons);
    }

    @Override
    public FxRobot doubleClickOn(String query, Motion motion, MouseButton... buttons) {
        return doubleClickOn(visible(query), motion, buttons);
    }

    private Node visible(String query) {
        return Fx.present(() -> lookup(query).match(NodeQueryUtils.isVisible()).tryQuery());
    }

    /** Many controls are enabled only once the world has answered, and a click before that is lost. */
    @Override
    public FxRobot clickOn(Node node, Motion motion, MouseButton... buttons) {
        Fx.until(() -> !node.isDisabled());
        return super.clickOn(node, motion, buttons);
    }

    @Override
    public FxRobot clickOn(PointQuery point, Motion motion, MouseButton... buttons) {
        return click(point, motion, 1, buttons);
    }

    @Override
    public FxRobot doubleClickOn(PointQuery point, Motion motion, MouseButton... buttons) {
        return click(point, motion, 2, buttons);
    }

    /** Aims and clicks in one turn of the UI thread. Over several, the target may move, and a double click fall apart. */
    private FxRobot click(PointQuery point, Motion motion, int clicks, MouseButton... buttons) {
        moveTo(point, motion);
        MouseRobot mouse = robotContext().getMouseRobot();
        Fx.run(() -> {
            mouse.moveNoWait(point.query());
            for (int i = 0; i < clicks; i++) {
                mouse.pressNoWait(buttons);
                mouse.releaseNoWait(buttons);
            }
        });
        WaitForAsyncUtils.waitForFxEvents();
        return this;
    }

    /** The robot's own point reads the node's bounds from the test's thread, and perhaps before they are laid out. */
    @Override
    public PointQuery point(Node node) {
        return new PointQueryBase() {
            @Override
            public Point2D query() {
                return Fx.get(() -> {
                    node.getScene().getRoot().applyCss();
                    node.getScene().getRoot().layout();
                    return UiTest.super
                            .point(node)
                            .atPosition(getPosition())
                            .atOffset(getOffset())
                            .query();
                });
            }
        }.onNode(node).atPosition(Pos.CENTER);
    }

    /** Runs on the UI thread after the test, last registered first. */
    protected final void afterwards(Runnable closer) {
        closers.push(closer);
    }

    /** A session whose world's state has arrived. */
    protected final ClientSession session(WorldClient client) {
        ClientSession session = Fx.get(() -> new ClientSession(client, feedback));
        afterwards(session::close);
        Fx.until(() -> !session.info().getValue().engine().isEmpty());
        return session;
    }

    /** Makes a node on the UI thread and shows it in a window of that size. */
    protected final <N extends Node> N show(int width, int height, Callable<N> maker) {
        N node = Fx.get(() -> {
            N made = maker.call();
            Scene scene = new Scene(new StackPane(made), width, height);
            EditorTheme.style(scene);
            Stage stage = new Stage();
            stage.setScene(scene);
            stage.setX(0);
            stage.setY(0);
            stage.show();
            stage.requestFocus();
            return made;
        });
        targetWindow(node);
        return node;
    }

    /** Makes a panel on the UI thread, shows it, and tells it so. */
    protected final <P extends EditorPanel> P showPanel(int width, int height, Callable<P> maker) {
        P panel = Fx.get(maker);
        afterwards(panel::close);
        show(width, height, panel::node);
        Fx.run(() -> panel.setShown(true));
        return panel;
    }

    /** Writes the window that holds a node to {@code target/screenshots/NAME.png}. */
    protected final void screenshot(Node node, String name) throws IOException {
        save(Fx.get(() -> node.getScene().snapshot(null)), name);
    }

    /** Writes an image to {@code target/screenshots/NAME.png}. */
    protected static void save(Image image, String name) throws IOException {
        BufferedImage copy =
                new BufferedImage((int) image.getWidth(), (int) image.getHeight(), BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < copy.getHeight(); y++) {
            for (int x = 0; x < copy.getWidth(); x++) {
                copy.setRGB(x, y, image.getPixelReader().getArgb(x, y));
            }
        }
        Path folder = Files.createDirectories(Path.of("target", "screenshots"));
        ImageIO.write(copy, "png", folder.resolve(name + ".png").toFile());
    }
}
