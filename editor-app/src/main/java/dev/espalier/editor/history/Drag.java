package dev.espalier.editor.history;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.inspector.internal.client.Requests;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A drag: a series of patches to the same places, all of which the first patch's inverse undoes. */
final class Drag implements WorldSession.Gesture {
    private final String label;
    private final Caller world;
    private final Turns turns;
    private final Feedback feedback;
    private final Consumer<Step> recorder;

    private @Nullable List<Edit> waiting;
    private @Nullable List<Edit> firstInverse;
    private List<Edit> applied = List.of();
    private boolean ended;
    private boolean complained;

    Drag(String label, Caller world, Turns turns, Feedback feedback, Consumer<Step> recorder) {
        this.label = label;
        this.world = world;
        this.turns = turns;
        this.feedback = feedback;
        this.recorder = recorder;
    }

    @Override
    public void update(List<Edit> edits) {
        if (ended) {
            return;
        }
        boolean queued = waiting != null;
        waiting = List.copyOf(edits);
        if (!queued) {
            feedback.reportFailure(label, turns.take(this::send));
        }
    }

    boolean isOpen() {
        return !ended;
    }

    private CompletableFuture<Boolean> send() {
        List<Edit> edits = waiting;
        waiting = null;
        if (edits == null) {
            return CompletableFuture.completedFuture(false);
        }
        return world.call(Requests.patch(edits)).handle((result, failure) -> {
            if (failure == null) {
                applied = edits;
                if (firstInverse == null || firstInverse.isEmpty()) {
                    firstInverse = result.undo();
                }
            } else if (!complained) {
                complained = true;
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
        feedback.reportFailure(label, turns.take(() -> {
            if (firstInverse != null && !Inverses.changedNothing(applied, firstInverse)) {
                recorder.accept(new Step(label, applied, new PatchResult(Map.of(), firstInverse), true));
            }
            return CompletableFuture.completedFuture(true);
        }));
    }

    @Override
    public void cancel() {
        if (ended) {
            return;
        }
        abandon();
        feedback.reportFailure(
                "Could not take back " + label,
                turns.take(() -> firstInverse == null || firstInverse.isEmpty()
                        ? CompletableFuture.completedFuture(false)
                        : Inverses.apply(world, firstInverse).thenApply(done -> true)));
    }

    /** Sends nothing more. */
    void abandon() {
        ended = true;
        waiting = null;
    }
}
