package dev.espalier.editor.document.history;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * The undo history of one world. Edits, undos and redos are queued, and each starts when the previous one has been
 * answered, so they stay in order even if the user is faster than the game. For the UI thread.
 */
public final class UndoHistory {
    static final int MAX_STEPS = 1000;

    /**
     * A snapshot of the history's state.
     *
     * @param done how many of the steps are applied; the others can be redone
     * @param saved the value of {@code done} at which the world matches its file, or -1 if there is none
     * @param busy whether a change is in progress, which an undo asked for now would follow
     */
    public record State(List<UndoStep> steps, int done, int saved, boolean busy) {
        public boolean dirty() {
            return done != saved;
        }

        public @Nullable UndoStep toUndo() {
            return done > 0 ? steps.get(done - 1) : null;
        }

        public @Nullable UndoStep toRedo() {
            return done < steps.size() ? steps.get(done) : null;
        }
    }

    /** Observes the steps as they are made. */
    public interface StepObserver {
        /** The next change waits for this, which must not fail, so that the observer can read what the last one did. */
        default CompletableFuture<?> ready() {
            return CompletableFuture.completedFuture(true);
        }

        default void after(UndoStep step) {}

        /** A step leaves the history without having been undone. */
        default void dropped(UndoStep step) {}

        /** The world was replaced, so its handles mean other entities. */
        default void cleared() {}
    }

    /** Signals that a step's files have changed since, so that it can never be undone or redone. */
    public static final class FilesChangedException extends IOException {
        private static final long serialVersionUID = 1;

        public FilesChangedException(String message) {
            super(message);
        }
    }

    private final WorldCaller world;
    private final UserFeedback feedback;
    private final SerialTaskQueue queue = new SerialTaskQueue(this::publish);
    // Undos and redos wait here for the commands that have not sent their edits yet.
    private final SerialTaskQueue behindCommands = new SerialTaskQueue(this::publish);
    private final List<UndoStep> steps = new ArrayList<>();
    private final ReadOnlyObjectWrapper<State> state = new ReadOnlyObjectWrapper<>(new State(List.of(), 0, 0, false));
    private StepObserver observer = new StepObserver() {};
    private FollowUpEdits followUp = FollowUpEdits.NONE;
    private int done;
    private int saved;
    private @Nullable DragGesture drag;

    public UndoHistory(WorldCaller world, UserFeedback feedback) {
        this.world = new ConfirmingCaller(world, feedback);
        this.feedback = feedback;
    }

    public ObservableValue<State> state() {
        return state.getReadOnlyProperty();
    }

    public void observer(StepObserver only) {
        observer = only;
    }

    public void followUp(FollowUpEdits only) {
        followUp = only;
    }

    /** Whether the world differs from its file, or a change that may make it so is in progress. */
    public boolean mayBeDirty() {
        return done != saved || !queue.idle();
    }

    public CompletableFuture<PatchResult> edit(String label, List<Edit> edits) {
        return inTurn(() -> observer.ready()
                .thenCompose(ready -> world.call(new WorldPatch(edits)))
                .thenCompose(result -> addPatch(label, edits, result).thenApply(added -> result)));
    }

    /** Makes a patch that has been applied a step, together with the edits that follow from it. */
    private CompletableFuture<Boolean> addPatch(String label, List<Edit> edits, PatchResult result) {
        if (InversePatches.changedNothing(edits, result.undo())) {
            return CompletableFuture.completedFuture(false);
        }
        return CompletableFuture.completedFuture(edits)
                .thenCompose(followUp::after)
                .thenCompose(more -> more.isEmpty()
                        ? CompletableFuture.completedFuture(new UndoStep(label, edits, result, true))
                        : world.call(new WorldPatch(more))
                                .thenApply(second -> new UndoStep(
                                        label,
                                        joined(edits, more),
                                        new PatchResult(result.created(), joined(second.undo(), result.undo())),
                                        true)))
                .handle((step, failure) -> {
                    add(failure == null ? step : new UndoStep(label, edits, result, true));
                    if (failure != null) {
                        feedback.report("Updating what follows from " + label, failure);
                    }
                    return true;
                });
    }

    private static List<Edit> joined(List<Edit> first, List<Edit> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** Makes a request one step, unless its inverse is empty. */
    public <T> CompletableFuture<T> perform(String label, RpcCall<T> request, Function<T, List<Edit>> undo) {
        return record(label, request, () -> world.call(request), undo, true);
    }

    /** Makes a change that is sent in some other way one step, unless its inverse is empty. */
    public <T> CompletableFuture<T> perform(
            String label, Supplier<CompletableFuture<T>> change, Function<T, List<Edit>> undo) {
        return record(label, null, change, undo, true);
    }

    /** As {@link #perform}, for a change that the user made elsewhere, such as in a file that was saved. */
    public <T> CompletableFuture<T> receive(String label, RpcCall<T> request, Function<T, List<Edit>> undo) {
        return record(label, request, () -> world.call(request), undo, false);
    }

    private <T> CompletableFuture<T> record(
            String label,
            @Nullable RpcCall<T> request,
            Supplier<CompletableFuture<T>> change,
            Function<T, List<Edit>> undo,
            boolean byHand) {
        return inTurn(() -> observer.ready().thenCompose(ready -> change.get()).thenApply(result -> {
            UndoStep step = new UndoStep(label, List.of(), new PatchResult(Map.of(), undo.apply(result)), byHand);
            step.request = request;
            add(step);
            return result;
        }));
    }

    /** Records a step that updates the world from other files and needs no saving. The work returns its inverse. */
    public CompletableFuture<List<Edit>> follow(String label, Supplier<CompletableFuture<List<Edit>>> change) {
        return withFiles(label, change, null, false);
    }

    /** Records a step that also changes other files. {@code disk} undoes that for true, and redoes it for false. */
    public CompletableFuture<List<Edit>> alsoOnDisk(
            String label,
            Supplier<CompletableFuture<List<Edit>>> change,
            Function<Boolean, CompletableFuture<?>> disk) {
        return withFiles(label, change, disk, false);
    }

    /** As {@link #alsoOnDisk}, for a change to the world that the user makes here, and that no file has yet. */
    public CompletableFuture<List<Edit>> performAlsoOnDisk(
            String label,
            Supplier<CompletableFuture<List<Edit>>> change,
            Function<Boolean, CompletableFuture<?>> disk) {
        return withFiles(label, change, disk, true);
    }

    private CompletableFuture<List<Edit>> withFiles(
            String label,
            Supplier<CompletableFuture<List<Edit>>> change,
            @Nullable Function<Boolean, CompletableFuture<?>> disk,
            boolean byHand) {
        return inTurn(() -> observer.ready().thenCompose(ready -> change.get()).thenApply(undo -> {
            UndoStep step = new UndoStep(label, List.of(), new PatchResult(Map.of(), undo), byHand);
            step.disk = disk;
            step.keepsSaved = disk == null || undo.isEmpty();
            add(step);
            return undo;
        }));
    }

    /**
     * Records this tab's part of a change to several files, which has been applied. Call it within {@link #inTurn}.
     *
     * @param others undoes (for true) or redoes (for false) all the other parts
     */
    public UndoStep addShared(String label, List<Edit> inverse, Function<Boolean, CompletableFuture<?>> others) {
        UndoStep step = new UndoStep(label, List.of(), new PatchResult(Map.of(), inverse), true);
        step.disk = others;
        step.keepsSaved = inverse.isEmpty();
        add(step);
        return step;
    }

    /** Undoes or redoes only this tab's part of such a change, which must be next. Call it within {@link #inTurn}. */
    public CompletableFuture<?> flipShared(UndoStep step, boolean back) {
        return InversePatches.apply(world, step.reversal).thenAccept(applied -> flipped(step, applied, back));
    }

    private void flipped(UndoStep step, InversePatches.Applied applied, boolean back) {
        step.reversal = applied.inverse();
        saved += step.keepsSaved && saved == done ? (back ? -1 : 1) : 0;
        done += back ? -1 : 1;
        publish();
    }

    /** Whether a change is in progress, or a drag that other work would interrupt. */
    public boolean isChanging() {
        return !queue.idle() || (drag != null && drag.isOpen());
    }

    /** Starts a drag. Any other use of the history commits it first. */
    public WorldSession.Gesture begin(String label) {
        commitDrag();
        drag = new DragGesture(label, world, queue, feedback, (edits, result) -> addPatch(label, edits, result));
        return drag;
    }

    /** Makes later undos and redos wait for a command that reads before it edits, and reports its own failure. */
    @SuppressWarnings("FutureReturnValueIgnored") // Only its place in the queue matters.
    public void expect(CompletableFuture<?> command) {
        if (!command.isDone()) {
            behindCommands.submit(() -> command);
        }
    }

    public void undo() {
        queueUndoOrRedo("Undo", true);
    }

    public void redo() {
        queueUndoOrRedo("Redo", false);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failed undo or redo is reported.
    private void queueUndoOrRedo(String what, boolean back) {
        behindCommands.submit(() -> {
            feedback.reportFailure(what, inTurn(() -> undoOrRedo(back)));
            return CompletableFuture.completedFuture(true);
        });
    }

    /** Undoes or redoes until {@code last} is the last step done, or none is for null. It stops at a failure. */
    public void goTo(@Nullable UndoStep last) {
        feedback.reportFailure("Going through the history", inTurn(() -> {
            CompletableFuture<Boolean> arrived = new CompletableFuture<>();
            walk(last, arrived);
            return arrived;
        }));
    }

    /** Runs a save while no change can be applied, and when it succeeds marks this position as the saved one. */
    public <T> CompletableFuture<T> saving(Supplier<CompletableFuture<T>> save) {
        return inTurn(() -> save.get().thenApply(result -> {
            saved = done;
            publish();
            return result;
        }));
    }

    /** As {@link #saving}, for a save that may end with false, having written nothing. */
    public CompletableFuture<Boolean> savingIf(Supplier<CompletableFuture<Boolean>> save) {
        return inTurn(() -> save.get().thenApply(written -> {
            if (written) {
                saved = done;
                publish();
            }
            return written;
        }));
    }

    /** Runs work after every change made so far has been applied, and before any later one. */
    public <T> CompletableFuture<T> inTurn(Supplier<CompletableFuture<T>> work) {
        commitDrag();
        return queue.submit(work);
    }

    /** Forgets every step, for a world that has been replaced. */
    public void clear() {
        if (drag != null) {
            drag.abandon();
        }
        feedback.reportFailure("Clearing the history", inTurn(() -> {
            steps.subList(0, done).forEach(observer::dropped);
            steps.clear();
            observer.cleared();
            done = 0;
            saved = 0;
            publish();
            return CompletableFuture.completedFuture(true);
        }));
    }

    /** Records that no position in the history matches the file any longer. */
    public void markUnsaved() {
        saved = -1;
        publish();
    }

    /** Drops the steps that need the world's tombstones, and those that lie beyond them. */
    public void forgetDeletions() {
        for (int i = done; i < steps.size(); i++) {
            if (steps.get(i).needsTombstones()) {
                steps.subList(i, steps.size()).clear();
                saved = saved > i ? -1 : saved;
            }
        }
        int lost = done;
        while (lost > 0 && !steps.get(lost - 1).needsTombstones()) {
            lost--;
        }
        steps.subList(0, lost).clear();
        done -= lost;
        saved = Math.max(-1, saved - lost);
        publish();
    }

    private void commitDrag() {
        DragGesture open = drag;
        drag = null;
        if (open != null) {
            open.commit();
        }
    }

    private void add(UndoStep step) {
        if (step.inverse().isEmpty() && step.disk == null) {
            return;
        }
        steps.subList(done, steps.size()).clear();
        if (saved > done) {
            saved = -1;
        }
        steps.add(step);
        observer.after(step);
        saved += step.keepsSaved && saved == done ? 1 : 0;
        done++;
        if (steps.size() > MAX_STEPS) {
            observer.dropped(steps.remove(0));
            done--;
            saved = Math.max(-1, saved - 1);
        }
        publish();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // An undo or redo reports its own failure.
    private void walk(@Nullable UndoStep last, CompletableFuture<Boolean> arrived) {
        int target = last == null ? 0 : steps.indexOf(last) + 1;
        if (target == done || (last != null && target == 0)) {
            arrived.complete(true);
            return;
        }
        undoOrRedo(target < done).whenComplete((moved, failure) -> {
            if (failure == null && moved) {
                walk(last, arrived);
            } else {
                arrived.complete(false);
            }
        });
    }

    /** Undoes or redoes one step, and tells whether it did. */
    private CompletableFuture<Boolean> undoOrRedo(boolean back) {
        int index = back ? done - 1 : done;
        if (index < 0 || index >= steps.size()) {
            return CompletableFuture.completedFuture(false);
        }
        UndoStep step = steps.get(index);
        Function<Boolean, CompletableFuture<?>> disk =
                Objects.requireNonNullElse(step.disk, CompletableFuture::completedFuture);
        return observer.ready()
                .thenCompose(ready -> disk.apply(back))
                .thenCompose(flipped -> InversePatches.apply(world, step.reversal)
                        .exceptionallyCompose(failure ->
                                disk.apply(!back).thenCompose(restored -> CompletableFuture.failedFuture(failure))))
                .handle((applied, failure) -> {
                    if (failure != null) {
                        refused(index, back, failure);
                        return false;
                    }
                    flipped(step, applied, back);
                    String what = (back ? "Undid " : "Redid ") + step.label();
                    if (applied.gone() == 0) {
                        feedback.announce(what);
                    } else {
                        feedback.warn(what + " in part: " + applied.gone() + " of its entities "
                                + (applied.gone() == 1 ? "is" : "are") + " gone.");
                    }
                    return true;
                });
    }

    private void refused(int index, boolean back, Throwable failure) {
        String what =
                "Could not " + (back ? "undo " : "redo ") + steps.get(index).label();
        Throwable cause = UiFutures.cause(failure);
        if (!InversePatches.isPermanent(failure)
                && !(cause instanceof FilesChangedException || cause instanceof NoSuchFileException)) {
            feedback.report(what, failure);
            return;
        }
        UndoStep lost = steps.remove(index);
        if (back) {
            observer.dropped(lost);
            done--;
        }
        // Positions on the far side of the lost step can no longer be reached.
        if (back) {
            saved = saved > index ? saved - 1 : -1;
        } else if (saved > index) {
            saved = -1;
        }
        publish();
        feedback.report(
                what + (InversePatches.isEntityGone(failure) ? ", because its entity is gone" : "")
                        + ". The step was dropped",
                failure);
    }

    private void publish() {
        state.set(new State(
                Collections.unmodifiableList(new ArrayList<>(steps)),
                done,
                saved,
                !queue.idle() || !behindCommands.idle()));
    }
}
