package dev.espalier.editor.panels.timeline;

import dev.espalier.ecs.internal.inspect.rewind.PlaybackWorld;
import dev.espalier.ecs.internal.inspect.rewind.RecordedPicture;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingPlayback;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.inspector.internal.client.FileClient;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds recorded ticks as a world in the editor, and shows that world in a tab's panels. For the UI thread. */
final class RecordedTickViewer {
    private final ClientSession session;
    private final Supplier<RecordingSource> source;
    private final Consumer<Optional<RecordedPicture>> showPicture;
    private final LatestTaskRunner seeks = new LatestTaskRunner();
    private @Nullable PastWorld pastWorld;

    /** The state that exists only while a recorded tick is shown. */
    private static final class PastWorld {
        final PlaybackWorld mirror = new PlaybackWorld();
        final FileClient client = FileClient.readOnly(mirror.world());

        @Nullable
        RecordingPlayback playback;

        long revision;
    }

    private record LoadedTick(long tick, Optional<RecordedPicture> picture) {}

    /** {@code showPicture} gets each tick's picture just before the tick is shown, and none after the last. */
    RecordedTickViewer(
            ClientSession session, Supplier<RecordingSource> source, Consumer<Optional<RecordedPicture>> showPicture) {
        this.showPicture = showPicture;
        this.session = session;
        this.source = source;
    }

    /**
     * Shows a tick, or for one that was not recorded the nearest in that direction. Of several that are asked for while
     * one is on its way, only the last is shown.
     */
    void seek(long tick, boolean forwards, long revision, Runnable settled) {
        PastWorld on = pastWorld != null ? pastWorld : new PastWorld();
        pastWorld = on;
        seeks.run(() -> piece(on, tick, revision)
                .thenCompose(playback -> {
                    Recording piece = playback.recording();
                    long found = forwards ? piece.atOrAfter(tick) : piece.atOrBefore(tick);
                    return UiFutures.onUi(on.client.onWorld(world -> {
                                on.mirror.show(playback.at(found));
                                return found;
                            }))
                            .thenCombine(source.get().pictureNear(found), LoadedTick::new);
                })
                .whenComplete((found, failure) -> {
                    if (!on.equals(pastWorld)) {
                        return;
                    }
                    if (failure == null) {
                        on.client.refresh();
                        showPicture.accept(found.picture());
                        session.showPast(on.client, found.tick());
                    } else {
                        session.report("Could not show tick " + tick, failure);
                    }
                    if (!seeks.isOutdated()) {
                        settled.run();
                    }
                }));
    }

    private CompletableFuture<RecordingPlayback> piece(PastWorld on, long tick, long revision) {
        RecordingPlayback known = on.playback;
        if (known != null
                && on.revision == revision
                && known.recording().first() <= tick
                && tick <= known.recording().last()) {
            return CompletableFuture.completedFuture(known);
        }
        return source.get().around(tick).thenApply(piece -> {
            RecordingPlayback fetched = new RecordingPlayback(piece);
            on.playback = fetched;
            on.revision = revision;
            return fetched;
        });
    }

    /** Releases the recorded world. */
    void switchOff() {
        PastWorld on = pastWorld;
        pastWorld = null;
        seeks.cancel();
        if (on != null) {
            session.showPresent();
            showPicture.accept(Optional.empty());
            on.client.close();
        }
    }
}
