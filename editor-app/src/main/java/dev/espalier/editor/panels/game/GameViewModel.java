package dev.espalier.editor.panels.game;

import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrameCodec;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GamePixels;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GamePixelsCall;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GameFrame;
import dev.espalier.ecs.internal.inspect.rewind.RecordedPicture;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.inspector.internal.client.RpcException;
import java.io.ByteArrayInputStream;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/**
 * What the Game view shows: the game's frames while it is on screen, or the picture of a recorded tick. The next frame
 * is asked for only once the last has been shown. For the UI thread.
 */
final class GameViewModel {
    private static final int REST_MILLIS = 20;

    /** The wait after a frame that was the same as the one before it, or after a failure. */
    private static final int STILL_MILLIS = 100;

    /**
     * One picture of the game's window.
     *
     * @param windowWidth with the height, the window's size in the units of {@code game.pick}
     * @param drawn the draw calls of about the same frame, if they were wanted
     */
    record Shown(
            Image image,
            double windowWidth,
            double windowHeight,
            @Nullable DrawnFrame drawn) {}

    final ObjectProperty<Optional<Shown>> shown = new SimpleObjectProperty<>(Optional.empty());

    /** Why the picture is missing, or is not the one that was asked for; or the empty text. */
    final StringProperty notice = new SimpleStringProperty("");

    private final WorldSession session;
    private final ObservableValue<Optional<RecordedPicture>> recorded;
    private final BooleanSupplier wantsDrawCalls;
    private final RepeatingTask following = RepeatingTask.stopped(REST_MILLIS, this::fetch);
    private final LatestTaskRunner decoding = new LatestTaskRunner();
    private @Nullable WritableImage live;
    private @Nullable Long held;
    private int viewWidth = 1;
    private int viewHeight = 1;
    private boolean onScreen;

    GameViewModel(
            WorldSession session, ObservableValue<Optional<RecordedPicture>> recorded, BooleanSupplier wantsDrawCalls) {
        this.session = session;
        this.recorded = recorded;
        this.wantsDrawCalls = wantsDrawCalls;
        // Another run of the game counts its frames anew.
        session.source().subscribe(this::follow);
        recorded.subscribe(this::follow);
    }

    void setOnScreen(boolean now) {
        onScreen = now;
        follow();
    }

    /** In the pixels of the screen. A frame that is much larger is reduced before it is sent. */
    void resize(int width, int height) {
        viewWidth = Math.max(1, width);
        viewHeight = Math.max(1, height);
        refresh();
    }

    /** Fetches the frame again even if the game has drawn no other. */
    void refresh() {
        held = null;
    }

    boolean isPast() {
        return session.past().getValue().isPresent();
    }

    private void follow() {
        refresh();
        following.setRunning(onScreen && !isPast());
        if (onScreen && isPast()) {
            showRecorded(session.past().getValue().getAsLong());
        } else {
            decoding.cancel();
        }
    }

    private CompletableFuture<?> fetch() {
        if (!SessionCapabilities.hasNow(session, GameMessages.PICTURE)) {
            return rest();
        }
        // Both calls wait for the game's next frame, so the outlines fit the pixels.
        CompletableFuture<Optional<DrawnFrame>> drawn = wantsDrawCalls.getAsBoolean()
                ? session.call(new GameFrame(false).map(it -> Optional.of(DrawnFrameCodec.decode(it.data()))))
                        .exceptionally(withoutOutlines -> Optional.empty())
                : CompletableFuture.completedFuture(Optional.empty());
        return session.call(new GamePixelsCall(viewWidth, viewHeight, held))
                .thenCombine(drawn, (pixels, calls) -> arrived(pixels, calls.orElse(null)))
                .exceptionally(this::failed)
                .thenCompose(changed -> changed ? CompletableFuture.completedFuture(true) : rest());
    }

    private static CompletableFuture<Boolean> rest() {
        return CompletableFuture.supplyAsync(() -> true, UiFutures.delayed(STILL_MILLIS));
    }

    private boolean arrived(GamePixels pixels, @Nullable DrawnFrame drawn) {
        if (!following.isRunning()) {
            return false;
        }
        notice.set("");
        if (pixels.data().length == 0) {
            return false;
        }
        int width = pixels.width();
        WritableImage image = live != null && live.getWidth() == width && live.getHeight() == pixels.height()
                ? live
                : new WritableImage(width, pixels.height());
        image.getPixelWriter()
                .setPixels(0, 0, width, pixels.height(), PixelFormat.getByteRgbInstance(), pixels.data(), 0, 3 * width);
        live = image;
        held = pixels.frame();
        shown.set(Optional.of(new Shown(image, pixels.windowWidth(), pixels.windowHeight(), drawn)));
        return true;
    }

    private boolean failed(Throwable failure) {
        if (following.isRunning()) {
            // The tab's banner says that a game has gone.
            boolean gone = UiFutures.cause(failure) instanceof RpcException refusal
                    && refusal.reason().equals("DISCONNECTED");
            notice.set(gone ? "" : "No new picture: " + UserFeedback.describe(failure));
        }
        return false;
    }

    private void showRecorded(long tick) {
        RecordedPicture picture = recorded.getValue().orElse(null);
        if (picture == null) {
            decoding.cancel();
            shown.set(Optional.empty());
            notice.set("The recording has no picture.");
            return;
        }
        decoding.run(() -> UserFeedback.quietly(progress -> new Image(new ByteArrayInputStream(picture.png())))
                .thenAccept(image -> {
                    if (onScreen && isPast()) {
                        shown.set(
                                image.isError()
                                        ? Optional.empty()
                                        : Optional.of(new Shown(image, image.getWidth(), image.getHeight(), null)));
                        notice.set(image.isError() ? "The picture of this tick is damaged." : distance(picture, tick));
                    }
                }));
    }

    private static String distance(RecordedPicture picture, long tick) {
        return picture.distanceTo(tick) == 0
                ? ""
                : "This is the picture of tick "
                        + DisplayText.number(tick < picture.first() ? picture.first() : picture.last())
                        + ", the nearest that was kept.";
    }
}
