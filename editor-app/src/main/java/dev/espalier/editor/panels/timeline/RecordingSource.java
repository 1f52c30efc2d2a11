package dev.espalier.editor.panels.timeline;

import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordedChanges;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordingStatus;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.TickDiff;
import dev.espalier.ecs.internal.inspect.rewind.RecordedPicture;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A source of recorded ticks, in a game or in a file. For the UI thread, where the futures complete. */
interface RecordingSource {
    CompletableFuture<RecordingStatus> state();

    /** A piece that holds a tick, or those around it if it was not recorded. */
    CompletableFuture<Recording> around(long tick);

    /** The picture of a tick, or else the nearest to it. */
    CompletableFuture<Optional<RecordedPicture>> pictureNear(long tick);

    /** Without a first tick, this compares with the one recorded before the second. */
    CompletableFuture<TickDiff> diff(@Nullable Long from, long to, String filter);

    CompletableFuture<RecordedChanges> history(String entity, String filter);
}
