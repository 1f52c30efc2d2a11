package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends a drag's change to the world as one undo step, and previews it until the frames show it. */
public final class ViewportDragEdit {
    /** A larger change is only shown during the drag, and is sent when it ends. */
    private static final int MAX_SENT_LIVE = 2_000;

    /** Frames that were already in transit when a drag ended do not show its last step. */
    private static final int FRAMES_TO_LAND = 3;

    private record Drag(ArrangeChange change, WorldSession.Gesture gesture) {}

    private final WorldSession session;
    private final ViewportModel model;
    private final Consumer<Runnable> soon;
    private @Nullable Drag drag;
    private @Nullable ArrangeChange landing;
    private int framesSinceRelease;

    /** Takes an executor that runs a task after a short delay, by when a finished drag has reached the world. */
    public ViewportDragEdit(WorldSession session, ViewportModel model, Consumer<Runnable> soon) {
        this.session = session;
        this.model = model;
        this.soon = soon;
        model.onFrame(this::frameArrived);
    }

    /** Says whether there is anything to change. The verb is followed by the selection's name in the history. */
    public boolean begin(String verb, ArrangeChange change) {
        commit();
        if (model.asksWhatMovesSelection(false)
                || change.held().isEmpty()
                || !session.editable().get()) {
            return false;
        }
        drag = new Drag(change, session.begin(verb + " " + model.selectionName()));
        return true;
    }

    /** Shows and sends what the change now holds. */
    void update() {
        if (drag != null) {
            landing = null;
            model.preview(drag.change);
            sendLive(drag);
        }
    }

    private static void sendLive(Drag current) {
        List<Edit> edits = current.change.held().size() <= MAX_SENT_LIVE ? current.change.edits() : List.of();
        if (!edits.isEmpty()) {
            current.gesture.update(edits);
        }
    }

    private void frameArrived() {
        if (drag != null && !session.editable().get()) {
            cancel();
        } else if (drag != null && !drag.change.isAppliedIn(model.frame())) {
            // A game that keeps moving the entity would otherwise pull it away from a pointer that is not moving.
            sendLive(drag);
        } else if (landing != null && (++framesSinceRelease >= FRAMES_TO_LAND || landing.isAppliedIn(model.frame()))) {
            settle(landing);
        }
    }

    public void commit() {
        Drag done = drag;
        drag = null;
        if (done == null) {
            return;
        }
        List<Edit> edits = done.change.edits();
        if (edits.isEmpty()) {
            done.gesture.cancel();
            return;
        }
        done.gesture.update(edits);
        done.gesture.commit();
        // Keep the preview until a frame shows the change, or clearly never will; otherwise the old position flashes.
        landing = done.change;
        framesSinceRelease = 0;
        if (done.change.isAppliedIn(model.frame())) {
            settle(done.change);
        } else {
            model.preview(done.change);
            soon.accept(() -> settle(done.change));
        }
    }

    private void settle(ArrangeChange change) {
        if (change.equals(landing)) {
            landing = null;
            model.preview(null);
        }
    }

    /** Reverts what the drag changed. */
    void cancel() {
        if (drag != null) {
            drag.gesture.cancel();
            drag = null;
            model.preview(null);
        }
    }
}
