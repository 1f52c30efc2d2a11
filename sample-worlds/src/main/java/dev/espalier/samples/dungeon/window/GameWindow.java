package dev.espalier.samples.dungeon.window;

import dev.espalier.samples.dungeon.rules.PlayerButton;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.geometry.Dimension2D;
import javafx.scene.Scene;
import javafx.scene.canvas.Canvas;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Pane;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** The window and its keyboard. Its public methods are for the game thread, and only {@link #open} waits. */
public final class GameWindow {
    private static final Map<KeyCode, PlayerButton> BINDINGS = Map.of(
            KeyCode.A,
            PlayerButton.LEFT,
            KeyCode.LEFT,
            PlayerButton.LEFT,
            KeyCode.D,
            PlayerButton.RIGHT,
            KeyCode.RIGHT,
            PlayerButton.RIGHT,
            KeyCode.W,
            PlayerButton.UP,
            KeyCode.UP,
            PlayerButton.UP,
            KeyCode.S,
            PlayerButton.DOWN,
            KeyCode.DOWN,
            PlayerButton.DOWN,
            KeyCode.SPACE,
            PlayerButton.ATTACK,
            KeyCode.R,
            PlayerButton.RESTART);

    // Set by the editor for its demo, whose viewport shows the game too.
    private static final boolean BEHIND = Boolean.getBoolean("espalier.samples.behind");
    private static final double WIDTH = 800;
    private static final double HEIGHT = 560;
    private static final double MIN_WIDTH = 268;
    private static final double MIN_HEIGHT = 216;
    private static final double TITLE_BAR = 32;

    private final Set<KeyCode> held = EnumSet.noneOf(KeyCode.class);
    private final Set<KeyCode> tapped = EnumSet.noneOf(KeyCode.class);
    private final AtomicReference<@Nullable DungeonFrame> waiting = new AtomicReference<>();
    private final Canvas canvas = new Canvas();
    private final SpriteImageCache pictures;
    private final DungeonPainter painter;
    private final HudPainter hud;
    private volatile boolean open = true;

    private GameWindow(SpriteImageCache pictures) {
        this.pictures = pictures;
        painter = new DungeonPainter(canvas.getGraphicsContext2D(), pictures);
        hud = new HudPainter(canvas.getGraphicsContext2D(), pictures);
        canvas.setAccessibleText("The dungeon");
        Scene scene = new Scene(new Pane(canvas), WIDTH, HEIGHT);
        canvas.widthProperty().bind(scene.widthProperty());
        canvas.heightProperty().bind(scene.heightProperty());
        scene.setOnKeyPressed(event -> press(event.getCode()));
        scene.setOnKeyReleased(event -> release(Set.of(event.getCode())));
        Stage stage = new Stage();
        stage.setTitle("Dungeon");
        stage.setMinWidth(MIN_WIDTH);
        stage.setMinHeight(MIN_HEIGHT + TITLE_BAR);
        stage.setScene(scene);
        // A key that is released in another window is never reported here.
        stage.focusedProperty().addListener((property, was, focused) -> release(BINDINGS.keySet()));
        stage.setOnHidden(event -> open = false);
        // Minimized, because a window that opens after the editor's would be put above it.
        stage.setIconified(BEHIND);
        stage.show();
        keepFirstSize(stage);
    }

    /** Some X11 window managers replace the first size with the minimum, so this asks again while the window is new. */
    private static void keepFirstSize(Stage stage) {
        Timeline checks = new Timeline(new KeyFrame(Duration.millis(150), tick -> {
            if (stage.getWidth() < MIN_WIDTH + TITLE_BAR) {
                stage.setWidth(WIDTH);
                stage.setHeight(HEIGHT + TITLE_BAR);
                stage.centerOnScreen();
            }
        }));
        checks.setCycleCount(10);
        checks.play();
    }

    /** Starts JavaFX and shows the window. {@code files} finds the image that a sprite names. */
    public static GameWindow open(Function<String, @Nullable URL> files) {
        Platform.startup(() -> Platform.setImplicitExit(false));
        // On Ctrl+C, JavaFX stops its renderer under the frame being drawn, and prints that as a stack trace.
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> System.setErr(
                        new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))));
        try {
            return CompletableFuture.supplyAsync(() -> new GameWindow(new SpriteImageCache(files)), Platform::runLater)
                    .join();
        } catch (CompletionException e) {
            throw new IllegalStateException(String.valueOf(e.getCause()), e);
        }
    }

    public Dimension2D imageSize(String image) {
        return pictures.size(image);
    }

    public boolean isOpen() {
        return open;
    }

    /** The buttons that are down, or were at any time since the last call. */
    public synchronized Set<PlayerButton> buttons() {
        Set<PlayerButton> buttons = EnumSet.noneOf(PlayerButton.class);
        BINDINGS.forEach((key, button) -> {
            if (held.contains(key) || tapped.contains(key)) {
                buttons.add(button);
            }
        });
        tapped.clear();
        return buttons;
    }

    private synchronized void press(KeyCode key) {
        held.add(key);
        tapped.add(key);
    }

    private synchronized void release(Set<KeyCode> keys) {
        held.removeAll(keys);
    }

    /** Draws this frame, unless a newer one arrives first. */
    public void show(DungeonFrame frame) {
        if (waiting.getAndSet(frame) == null) {
            Platform.runLater(() -> {
                DungeonFrame newest = Objects.requireNonNull(waiting.getAndSet(null));
                canvas.getGraphicsContext2D().clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
                painter.paint(newest, canvas.getWidth(), canvas.getHeight());
                hud.paint(newest, canvas.getWidth(), canvas.getHeight());
            });
        }
    }
}
