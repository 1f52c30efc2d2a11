package dev.espalier.editor.document.history;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A drag: a series of patches to the same places, all of which the first patch's inverse undoes. */
final class DragGesture implements WorldSession.Gesture {
    private final String label;
    private final WorldCaller world;
    private final SerialTaskQueue queue;
    private final UserFeedback feedback;
    private final BiFunction<List<Edit>, PatchResult, CompletableFuture<Boolean>> recorder;

    private CompletableFuture<?> lastUpdate = CompletableFuture.completedFuture(true);
    private @Nullable List<Edit> firstInverse;
    private List<Edit> applied = List.of();
    private boolean ended;
    private boolean failureReported;

    DragGesture(
            String label,
            WorldCaller world,
            SerialTaskQueue turns,
            UserFeedback feedback,
            BiFunction<List<Edit>, PatchResult, CompletableFuture<Boolean>> recorder) {
        this.label = label;
        this.world = world;
        this.queue = turns;
        this.feedback = feedback;
        this.recorder = recorder;
    }

    @Override
    public void update(List<Edit> edits) {
        if (!ended) {
            // An update that has not been sent yet is replaced by this one.
            lastUpdate.cancel(false);
            List<Edit> copy = List.copyOf(edits);
            lastUpdate = queue.submit(() -> send(copy));
            feedback.reportFailure(label, lastUpdate);
        }
    }

    boolean isOpen() {
        return !ended;
    }

    private CompletableFuture<Boolean> send(List<Edit> edits) {
        return world.call(new WorldPatch(edits)).handle((result, failure) -> {
            if (failure == null) {
                applied = edits;
                if (firstInverse == null || firstInverse.isEmpty()) {
                    firstInverse = result.undo();
                }
            } else if (!failureReported) {
                failureReported = true;
                feedback.report(label, failure);
            }
            return failure == null;
        });
    }

    @Override
    public void commit() {
        if (ended) {
            return;
        }
        ended = true;
        feedback.reportFailure(
                label,
                queue.submit(() -> firstInverse == null
                        ? CompletableFuture.completedFuture(false)
                        : recorder.apply(applied, new PatchResult(Map.of(), firstInverse))));
    }

    @Override
    public void cancel() {
        if (ended) {
            return;
        }
        abandon();
        feedback.reportFailure(
                "Could not take back " + label,
                queue.submit(() -> firstInverse == null || firstInverse.isEmpty()
                        ? CompletableFuture.completedFuture(false)
                        : InversePatches.apply(world, firstInverse).thenApply(done -> true)));
    }

    /** Sends nothing more. */
    void abandon() {
        ended = true;
        lastUpdate.cancel(false);
    }
}
