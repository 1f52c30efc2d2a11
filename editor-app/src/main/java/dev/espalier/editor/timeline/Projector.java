package dev.espalier.editor.timeline;

import dev.espalier.ecs.internal.record.Mirror;
import dev.espalier.ecs.internal.record.Playback;
import dev.espalier.ecs.internal.record.Recording;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.feedback.UiFutures;
import dev.espalier.inspector.internal.client.FileClient;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Builds recorded ticks as a world in the editor, and shows that world in a tab's panels. For the UI thread. */
final class Projector {
    private final ClientSession session;
    private final Reel reel;
    private final Latest seeks = new Latest();
    private @Nullable Screen screen;

    /** The state that exists only while a recorded tick is shown. */
    private static final class Screen {
        final Mirror mirror = new Mirror();
        final FileClient client = FileClient.readOnly(mirror.world());

        @Nullable
        Playback playback;

        long revision;
    }

    Projector(ClientSession session, Reel reel) {
        this.session = session;
        this.reel = reel;
    }

    /**
     * Shows a tick, or for one that was not recorded the nearest in that direction. Of several that are asked for while
     * one is on its way, only the last is shown.
     */
    void seek(long tick, boolean forwards, long revision, Runnable settled) {
        Screen on = screen != null ? screen : new Screen();
        screen = on;
        seeks.run(() -> piece(on, tick, revision)
                .thenCompose(playback -> {
                    Recording piece = playback.recording();
                    long found = forwards ? piece.atOrAfter(tick) : piece.atOrBefore(tick);
                    return UiFutures.onUi(on.client.onWorld(world -> {
                        on.mirror.show(playback.at(found));
                        return found;
                    }));
                })
                .whenComplete((found, failure) -> {
                    if (!on.equals(screen)) {
                        return;
                    }
                    if (failure == null) {
                        on.client.refresh();
                        session.showPast(on.client, found);
                    } else {
                        session.report("Could not show tick " + tick, failure);
                    }
                    if (!seeks.hasWaiting()) {
                        settled.run();
                    }
                }));
    }

    private CompletableFuture<Playback> piece(Screen on, long tick, long revision) {
        Playback known = on.playback;
        if (known != null
                && on.revision == revision
                && known.recording().first() <= tick
                && tick <= known.recording().last()) {
            return CompletableFuture.completedFuture(known);
        }
        return reel.around(tick).thenApply(piece -> {
            Playback fetched = new Playback(piece);
            on.playback = fetched;
            on.revision = revision;
            return fetched;
        });
    }

    /** Releases the recorded world. */
    void switchOff() {
        Screen on = screen;
        screen = null;
        seeks.dropWaiting();
        if (on != null) {
            session.showPresent();
            on.client.close();
        }
    }
}
