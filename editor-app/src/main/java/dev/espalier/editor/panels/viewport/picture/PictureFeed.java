package dev.espalier.editor.panels.viewport.picture;

import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrameCodec;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GameFrame;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Asks a game for one frame after another while somebody looks. The next is asked for only once the last has been
 * taken, so the game captures none that is not shown. For the UI thread.
 */
final class PictureFeed {

    private static final int FRAME_MILLIS = 33;

    /** The wait after a frame that was like the one before it. */
    private static final int STILL_MILLIS = 200;

    private static final int RETRY_MILLIS = 1000;

    private final WorldSession session;
    private final Runnable onArrival;
    private final Consumer<String> onProblem;
    private @Nullable DrawnFrame newest;
    private boolean running;
    private boolean asking;
    private boolean untaken;
    private long askedAt;

    /** What waits for a frame that has yet to be asked for. */
    private CompletableFuture<Boolean> later = new CompletableFuture<>();

    /** Counts the waits, so that only the latest ends in a request. */
    private int turn;

    PictureFeed(WorldSession session, Runnable onArrival, Consumer<String> onProblem) {
        this.session = session;
        this.onArrival = onArrival;
        this.onProblem = onProblem;
    }

    void setRunning(boolean now) {
        boolean starts = now && !running;
        running = now;
        if (starts) {
            askIfFree();
        }
    }

    /** Forgets the last frame, so that the next is taken even if it is the same. */
    void reset() {
        newest = null;
        untaken = false;
    }

    /** The newest frame, whether or not it has been taken. */
    @Nullable
    DrawnFrame newest() {
        return newest;
    }

    /** The frame that has arrived since the last call, if any. */
    @Nullable
    DrawnFrame take() {
        if (!untaken) {
            return null;
        }
        untaken = false;
        hurry();
        return newest;
    }

    /** Completes once a frame that is captured after this call has arrived, or has failed to. */
    CompletableFuture<Boolean> fresh() {
        hurry();
        return later;
    }

    /** Asks as soon as the frame rate allows, because the picture is likely to have changed. */
    void hurry() {
        askAfter(FRAME_MILLIS - (int) Math.min(FRAME_MILLIS, (System.nanoTime() - askedAt) / 1_000_000));
    }

    private void askAfter(int millis) {
        int mine = ++turn;
        if (running) {
            UiFutures.delayed(millis).execute(() -> {
                if (mine == turn) {
                    askIfFree();
                }
            });
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The failure is shown in the viewport.
    private void askIfFree() {
        if (!running || asking || untaken) {
            return;
        }
        asking = true;
        CompletableFuture<Boolean> waiting = later;
        later = new CompletableFuture<>();
        askedAt = System.nanoTime();
        session.call(new GameFrame(false).map(result -> DrawnFrameCodec.decode(result.data())))
                .whenComplete((frame, failure) -> {
                    asking = false;
                    if (running) {
                        arrived(frame, failure);
                    }
                    waiting.complete(true);
                });
    }

    private void arrived(DrawnFrame frame, @Nullable Throwable failure) {
        onProblem.accept(failure == null ? "" : "The picture is out of date: " + UserFeedback.describe(failure) + ".");
        if (failure != null) {
            askAfter(RETRY_MILLIS);
        } else if (frame.equals(newest)) {
            askAfter(STILL_MILLIS);
        } else {
            newest = frame;
            untaken = true;
            onArrival.run();
        }
    }
}
