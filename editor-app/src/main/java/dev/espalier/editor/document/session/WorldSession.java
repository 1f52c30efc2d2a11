package dev.espalier.editor.document.session;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.SceneViewState;
import dev.espalier.editor.ui.tasks.ProgressTask;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.client.WorldClient.Subscription;
import dev.espalier.reflect.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.value.ObservableBooleanValue;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * One tab's world, live or from a file, as its panels see it. Call it on the UI thread; every future completes and
 * every listener runs there. Futures fail with {@link RpcException}.
 */
public interface WorldSession {
    /** The world's types; empty until they arrive. */
    ObservableValue<Schema> schema();

    /** The world's latest state. */
    ObservableValue<WorldStatus> info();

    /** False while the game is gone or a recorded tick is being shown, and for a read-only world. */
    ObservableBooleanValue editable();

    /** The recorded tick that the panels show in place of the present, if any. */
    ObservableValue<OptionalLong> past();

    /** Changes whenever the panels are given another world to look at, or another recorded tick. */
    ObservableValue<Number> source();

    /** The project that the world belongs to, if any. It changes when the project's files do. */
    ObservableValue<Optional<Project>> project();

    /** This user's view settings for the scene, which panels read when they are created and keep up to date. */
    SceneViewState viewState();

    /** The client of the game or the file itself, even while a recorded tick is being shown. */
    WorldClient game();

    EntitySelection selection();

    FieldActions fieldActions();

    /** The viewport's next click, when a field is waiting for an entity. */
    EntityPickRequest picking();

    /** The project's other levels; null for a session that is in no window. */
    @Nullable
    LevelLinkHost levelLinks();

    /** Runs a step that may give entities other ids, and makes the links of other levels follow them. */
    default CompletableFuture<?> keepingLinks(Supplier<CompletableFuture<?>> step) {
        LevelLinkHost levels = levelLinks();
        return levels == null ? step.get() : levels.keepingLinks(step);
    }

    /** What this user has hidden or locked. */
    HiddenAndLocked hiddenAndLocked();

    /** What the viewport outlines as changed or in conflict. */
    ChangeMarks changeMarks();

    /** The pixels of the running game's textures. */
    TextureImageCache textures();

    /** A request that changes nothing that undo should cover. */
    <T> CompletableFuture<T> call(RpcCall<T> request);

    /**
     * Subscribes to a read request, across reconnections too. Nothing is delivered after the subscription is closed.
     */
    <T> Subscription watch(RpcCall<T> request, Consumer<T> results, Consumer<RpcException> errors);

    /** Applies a patch as one step of the history. The caller shows a failure, in place or by {@link #report}. */
    CompletableFuture<PatchResult> edit(String label, List<Edit> edits);

    /** Makes any other changing request, such as a graft or an action, one step of the history. */
    <T> CompletableFuture<T> perform(String label, RpcCall<T> request, Function<T, List<Edit>> undo);

    /** Says that a command is reading the world before it edits, so that an undo asked for meanwhile waits for it. */
    void expectStep(CompletableFuture<?> command);

    /** Starts a drag: many patches that become one step. */
    Gesture begin(String label);

    /** Tells the user something, without a dialog. */
    void announce(String message);

    /** Tells the user that something failed, without a dialog. */
    void report(String what, Throwable failure);

    /** Tells the user if this work fails. */
    @SuppressWarnings("FutureReturnValueIgnored") // Its failure is what is reported.
    default void reportFailure(String what, CompletableFuture<?> work) {
        work.whenComplete((done, failure) -> {
            if (failure != null) {
                report(what, failure);
            }
        });
    }

    /** Reads those of the entities that are alive, a few hundred to a call so that no frame is delayed. */
    default CompletableFuture<List<EntityDetail>> details(List<String> entities) {
        int batch = 500;
        List<EntityDetail> found = new ArrayList<>();
        CompletableFuture<?> reading = CompletableFuture.completedFuture(true);
        for (int from = 0; from < entities.size(); from += batch) {
            List<String> some = entities.subList(from, Math.min(entities.size(), from + batch));
            reading = reading.thenCompose(before -> call(new WorldGetAll(some))).thenAccept(found::addAll);
        }
        return reading.thenApply(done -> found);
    }

    /** Runs long work off the UI thread, with progress and a cancel button in the status bar. Failures are reported. */
    <T> CompletableFuture<T> inBackground(String label, ProgressTask<T> work);

    /** A drag in progress. */
    interface Gesture {
        /** Sets the same places as each earlier update. While one is in progress, only the newest next one is kept. */
        void update(List<Edit> edits);

        /** Ends the drag as one step of the history, or as none if nothing changed. */
        void commit();

        /** Puts back what the drag changed. */
        void cancel();
    }
}
