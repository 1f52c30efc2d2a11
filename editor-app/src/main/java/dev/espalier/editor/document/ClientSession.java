package dev.espalier.editor.document;

import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.MethodEffect;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RegistrySchema;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.service.RpcMethodTable;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.SceneViewState;
import dev.espalier.editor.document.session.ChangeMarks;
import dev.espalier.editor.document.session.EntityPickRequest;
import dev.espalier.editor.document.session.EntitySelection;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.document.session.HiddenAndLocked;
import dev.espalier.editor.document.session.LevelLinkHost;
import dev.espalier.editor.document.session.TextureImageCache;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.ProgressTask;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.client.WorldClient.Subscription;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableBooleanValue;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** A {@link WorldSession} over a {@link WorldClient}, which it owns. Make it and use it on the UI thread. */
public final class ClientSession implements WorldSession, AutoCloseable {
    private static final WorldStatus UNKNOWN = new WorldStatus(0, "", "", 0, 0, false, 0, List.of(), false, 0, 0, null);
    private static final Set<String> RUNNING_ON = Set.of("world.resume", "world.step", "debug.step");
    private static final Set<String> ABOUT_THE_GAME =
            Set.of("world.info", "world.systems", "world.scenes", "world.sync", "scene.entries", "game.currentSpeed");

    private final UserFeedback feedback;
    private final UndoHistory history;
    private final EntitySelection selection = new EntitySelection();
    private final FieldActions fieldActions = new FieldActions();
    private final EntityPickRequest picking = new EntityPickRequest();
    private final ChangeMarks changeMarks = new ChangeMarks();
    private final HiddenAndLocked hiddenAndLocked = new HiddenAndLocked();
    private final TextureImageCache textures = new TextureImageCache(call -> game().call(call));
    private final SelectionPruner pruner = new SelectionPruner(selection, this::callPresent);
    private final Set<SessionSubscription<?>> watches = new LinkedHashSet<>();
    private final ReadOnlyObjectWrapper<Schema> schema = new ReadOnlyObjectWrapper<>(Schema.of(List.of()));
    private final ReadOnlyObjectWrapper<WorldStatus> info = new ReadOnlyObjectWrapper<>(UNKNOWN);
    private final ReadOnlyObjectWrapper<ConnectionState> link = new ReadOnlyObjectWrapper<>(ConnectionState.UP);
    private final ReadOnlyBooleanWrapper editable = new ReadOnlyBooleanWrapper(true);
    private final ReadOnlyObjectWrapper<Optional<Project>> project = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final SceneViewState viewState;
    private final ReadOnlyIntegerWrapper source = new ReadOnlyIntegerWrapper();
    private final ReadOnlyObjectWrapper<OptionalLong> pastTick = new ReadOnlyObjectWrapper<>(OptionalLong.empty());
    private final SessionSubscription<WorldStatus> pastInfo =
            new SessionSubscription<>(new WorldInfo(), this::pastArrived, error -> {});
    private WorldClient client;
    private @Nullable WorldClient past;
    private @Nullable LevelLinkHost levelLinks;
    private WorldStatus present = UNKNOWN;
    private int pastEntities;
    private long epoch;
    private boolean closed;

    public ClientSession(WorldClient client, UserFeedback feedback) {
        this(client, feedback, SceneViewState.empty());
    }

    public ClientSession(WorldClient client, UserFeedback feedback, SceneViewState viewState) {
        this.viewState = viewState;
        this.client = client;
        this.feedback = feedback;
        history = new UndoHistory(this::call, feedback);
        history.state().addListener((state, before, now) -> pruner.worldChanged(false));
        watch(new WorldInfo(), this::arrived, this::missed);
        watch(new RegistrySchema(), schema::set, this::missed);
        awaitEnd(client);
    }

    public UndoHistory history() {
        return history;
    }

    public ObservableValue<ConnectionState> link() {
        return link.getReadOnlyProperty();
    }

    /** The client of the world being shown, for transfers that run off the UI thread. */
    public WorldClient client() {
        return past != null ? past : client;
    }

    @Override
    public WorldClient game() {
        return client;
    }

    @Override
    public ObservableValue<Number> source() {
        return source.getReadOnlyProperty();
    }

    @Override
    public ObservableValue<OptionalLong> past() {
        return pastTick.getReadOnlyProperty();
    }

    /**
     * Makes the panels show a read-only copy of an earlier state of the world, which the caller keeps open until
     * {@link #past} is empty again. Requests about the game's loop or its debugger still go to the game.
     */
    public void showPast(WorldClient copy, long tick) {
        if (!copy.equals(past)) {
            pastEntities = present.entities();
            pastInfo.follow(copy);
            lookAt(copy);
        }
        pastTick.set(OptionalLong.of(tick));
        source.set(source.get() + 1);
    }

    public void showPresent() {
        if (past != null) {
            pastInfo.stop();
            lookAt(null);
            pastTick.set(OptionalLong.empty());
            source.set(source.get() + 1);
            info.set(present);
            pruner.worldChanged(true);
        }
    }

    private void lookAt(@Nullable WorldClient copy) {
        past = copy;
        picking.cancel();
        for (SessionSubscription<?> watch : List.copyOf(watches)) {
            if (!isAboutTheGame(watch.method())) {
                start(watch);
            }
        }
        setLink(link.get());
    }

    private static boolean isAboutTheGame(String method) {
        return method.startsWith("rewind.")
                || method.startsWith("debug.")
                || method.startsWith("game.")
                || ABOUT_THE_GAME.contains(method)
                || RpcMethodTable.effectOf(method) == MethodEffect.CONTROL;
    }

    private void start(SessionSubscription<?> watch) {
        // A recording outlives its game.
        boolean answers = link.get() != ConnectionState.GONE || (past != null && !isAboutTheGame(watch.method()));
        if (answers && !closed) {
            watch.follow(isAboutTheGame(watch.method()) ? client : client());
        } else {
            watch.stop();
        }
    }

    /** Notes that the game has been rewound. Its handles may mean other entities now, so nothing can be undone. */
    public void enterEpoch(long now) {
        if (now > epoch) {
            epoch = now;
            history.clear();
            picking.cancel();
        }
    }

    /** Continues with another client. Its world may be a new one, so whatever holds handles is cleared. */
    public void reconnect(WorldClient next) {
        history.clear();
        picking.cancel();
        hiddenAndLocked.set(Set.of(), Set.of());
        selection.set(List.of());
        follow(next);
    }

    /** Continues with a copy of the world that has the same handles, but cannot bring back what was deleted. */
    public void replace(WorldClient copy) {
        history.forgetDeletions();
        follow(copy);
    }

    private void follow(WorldClient next) {
        showPresent();
        epoch = 0;
        WorldClient previous = client;
        client = next;
        previous.close();
        textures.clear();
        List.copyOf(watches).forEach(watch -> watch.follow(next));
        source.set(source.get() + 1);
        setLink(ConnectionState.UP);
        awaitEnd(next);
    }

    @Override
    public ObservableValue<Schema> schema() {
        return schema.getReadOnlyProperty();
    }

    @Override
    public ObservableValue<WorldStatus> info() {
        return info.getReadOnlyProperty();
    }

    @Override
    public ObservableBooleanValue editable() {
        return editable.getReadOnlyProperty();
    }

    @Override
    public ObservableValue<Optional<Project>> project() {
        return project.getReadOnlyProperty();
    }

    public void setProject(Optional<Project> now) {
        project.set(now);
    }

    @Override
    public SceneViewState viewState() {
        return viewState;
    }

    @Override
    public EntityPickRequest picking() {
        return picking;
    }

    @Override
    public @Nullable LevelLinkHost levelLinks() {
        return levelLinks;
    }

    public void setLevelLinks(LevelLinkHost host) {
        levelLinks = host;
    }

    @Override
    public ChangeMarks changeMarks() {
        return changeMarks;
    }

    @Override
    public HiddenAndLocked hiddenAndLocked() {
        return hiddenAndLocked;
    }

    @Override
    public TextureImageCache textures() {
        return textures;
    }

    @Override
    public EntitySelection selection() {
        return selection;
    }

    @Override
    public FieldActions fieldActions() {
        return fieldActions;
    }

    @Override
    public <T> CompletableFuture<T> call(RpcCall<T> call) {
        EncodedCall<T> request = call.encode();
        if (RUNNING_ON.contains(request.method())) {
            showPresent();
        }
        return past == null || isAboutTheGame(request.method())
                ? callPresent(request)
                : UiFutures.onUi(past.call(request));
    }

    /** An edit carries the epoch that the user saw, so that it cannot be applied to a world that has been rewound. */
    private <T> CompletableFuture<T> callPresent(RpcCall<T> call) {
        EncodedCall<T> request = call.encode();
        boolean stamped = present.capabilities().contains("restore")
                && RpcMethodTable.effectOf(request.method()) == MethodEffect.WRITE;
        return UiFutures.onUi(client.call(stamped ? request.with("epoch", Value.of(epoch)) : request));
    }

    @Override
    public <T> Subscription watch(RpcCall<T> request, Consumer<T> results, Consumer<RpcException> errors) {
        SessionSubscription<T> watch = new SessionSubscription<>(request, results, errors);
        watches.add(watch);
        start(watch);
        return () -> {
            watches.remove(watch);
            watch.stop();
        };
    }

    @Override
    public CompletableFuture<PatchResult> edit(String label, List<Edit> edits) {
        return history.edit(label, edits);
    }

    @Override
    public <T> CompletableFuture<T> perform(String label, RpcCall<T> request, Function<T, List<Edit>> undo) {
        return history.perform(label, request, undo);
    }

    @Override
    public void expectStep(CompletableFuture<?> command) {
        history.expect(command);
    }

    @Override
    public Gesture begin(String label) {
        return history.begin(label);
    }

    @Override
    public void announce(String message) {
        feedback.announce(message);
    }

    @Override
    public void report(String what, Throwable failure) {
        if (!closed) {
            feedback.report(what, failure);
        }
    }

    @Override
    public <T> CompletableFuture<T> inBackground(String label, ProgressTask<T> work) {
        return feedback.inBackground(label, work);
    }

    @Override
    public void close() {
        closed = true;
        watches.forEach(SessionSubscription::stop);
        watches.clear();
        pastInfo.stop();
        client.close();
    }

    private void arrived(WorldStatus now) {
        WorldStatus before = present;
        present = now;
        info.set(past == null ? now : now.withEntities(pastEntities));
        setLink(ConnectionState.UP);
        enterEpoch(now.epoch());
        if (!before.equals(UNKNOWN)
                && now.faults() != null
                && now.faults().count()
                        > (before.faults() == null ? 0 : before.faults().count())) {
            feedback.fail(now.faults().last());
        }
        // An entity stays selected while the user looks for the ticks in which it existed.
        if (past == null) {
            pruner.worldChanged(before.entities() != now.entities());
        }
    }

    private void pastArrived(WorldStatus then) {
        pastEntities = then.entities();
        info.set(present.withEntities(pastEntities));
    }

    private void missed(RpcException error) {
        if (error.reason().equals("NOT_TICKING")) {
            setLink(ConnectionState.STALLED);
        } else {
            report("Could not read the world", error);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The end of a client is never a failure.
    private void awaitEnd(WorldClient watched) {
        watched.ended()
                .thenRun(() -> Platform.runLater(() -> {
                    if (!closed && watched.equals(client)) {
                        watches.stream()
                                .filter(watch -> past == null || isAboutTheGame(watch.method()))
                                .forEach(SessionSubscription::stop);
                        setLink(ConnectionState.GONE);
                    }
                }));
    }

    private void setLink(ConnectionState now) {
        editable.set(now != ConnectionState.GONE && past == null && !info.get().readOnly());
        link.set(now);
    }
}
