package dev.espalier.editor.game.play;

import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.UserPrompts;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.files.UserPrompts.Question;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.game.attach.LiveWorldConnector;
import dev.espalier.editor.game.launch.GameProcess;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.discovery.LaunchMarker;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Runs one game at a time. The game is known by its launch id, whichever process started it. UI thread. */
public final class PlayController {
    /** The state of a launch. */
    public enum State {
        IDLE,
        /** The command runs, and no game has registered yet. */
        STARTING,
        RUNNING
    }

    private static final int MARKER_POLL_MILLIS = 200;

    private static final class Launch {
        final String id = UUID.randomUUID().toString();
        final CompletableFuture<GameProcess> command = new CompletableFuture<>();

        final Path scene;

        @Nullable
        ProcessHandle game;

        Launch(Path scene) {
            this.scene = scene;
        }

        @SuppressWarnings("FutureReturnValueIgnored") // A command that failed to start has nothing to finish.
        void finish() {
            command.thenAccept(GameProcess::finished);
        }
    }

    private final Workspace workspace;
    private final LiveWorldConnector worlds;
    private final UserPrompts prompts;
    private final UserFeedback feedback;
    private final TrustedRunCommands trust;
    private final GameOutput output = new GameOutput();
    private final ReadOnlyObjectWrapper<State> state = new ReadOnlyObjectWrapper<>(State.IDLE);
    private final List<Runnable> outputRevealers = new ArrayList<>();
    /** A daemon may still start the game of a launch that was stopped. */
    private final Set<String> stopped = new HashSet<>();

    private final RepeatingTask markerWatch = RepeatingTask.stopped(MARKER_POLL_MILLIS, this::attachToLoader);
    private @Nullable Launch launch;
    private long lastPid = -1;
    private CompletableFuture<?> ending = CompletableFuture.completedFuture(true);

    public PlayController(
            Workspace workspace, LiveWorldConnector worlds, UserPrompts prompts, UserFeedback feedback, Path home) {
        this.workspace = workspace;
        this.worlds = worlds;
        this.prompts = prompts;
        this.feedback = feedback;
        trust = new TrustedRunCommands(home.resolve("trusted.json"));
        worlds.running().subscribe(this::findLaunchedGame);
    }

    public ObservableValue<State> state() {
        return state.getReadOnlyProperty();
    }

    public GameOutput output() {
        return output;
    }

    /** Adds a listener for when the output should be shown. It stays for as long as the window is open. */
    public void onOutput(Runnable revealer) {
        outputRevealers.add(revealer);
    }

    /** The tab of the game that was started last, even if that has exited. */
    public Optional<LiveDocument> tab() {
        long pid = lastPid;
        return workspace
                .documents(LiveDocument.class)
                .filter(live -> live.address().pid() == pid)
                .min(Comparator.comparing(live -> live.address().world().equals(RunningWorld.GDX)));
    }

    /** Starts the project's command on a scene, in place of any earlier game, if the user trusts that command. */
    public CompletableFuture<?> play(Project project, Path scene) {
        String command = project.settings().runHere();
        Path folder = project.folder();
        return UserFeedback.quietly(progress -> trust.allows(folder, command)).thenCompose(trusted -> {
            if (!trusted && prompts.ask(mayRun(project, command)) != Answer.YES) {
                return CompletableFuture.completedFuture(false);
            }
            CompletableFuture<?> room = stop();
            Launch next = new Launch(scene);
            launch = next;
            markerWatch.setRunning(true);
            state.set(State.STARTING);
            output.clear();
            output.add("> " + command, true);
            if (TiledMapFile.isNamedSo(scene)) {
                feedback.announce(
                        "If the game gets no tab, press Attach on the start page. Saving the map then updates it.");
            }
            outputRevealers.forEach(Runnable::run);
            return UserFeedback.quietly(progress -> {
                        if (!trusted) {
                            trust.allow(folder, command);
                        }
                        room.join();
                        return GameProcess.start(command, folder, scene, next.id, line -> output.add(line, false));
                    })
                    .whenComplete((process, failure) -> started(next, process, failure))
                    .thenApply(process -> true);
        });
    }

    /** A game on another engine needs no agent of its own: its level loader announces it, and it gets one now. */
    private CompletableFuture<?> attachToLoader() {
        Launch mine = launch;
        if (mine == null || mine.game != null) {
            markerWatch.setRunning(false);
            return CompletableFuture.completedFuture(true);
        }
        return UserFeedback.quietly(progress -> {
                    OptionalLong pid = LaunchMarker.take(mine.id);
                    return pid.isPresent()
                            ? AgentAttacher.attach(pid.getAsLong(), "").problems()
                            : List.<String>of();
                })
                .exceptionally(failure ->
                        List.of(String.valueOf(UiFutures.cause(failure).getMessage())))
                .thenAccept(problems -> problems.forEach(problem -> output.add(problem, true)));
    }

    private static Question mayRun(Project project, String command) {
        // A line break, or a mark that reorders text, could hide a part of the command.
        String shown = command.replaceAll("[\\p{Cntrl}\\p{Cf}\\p{Zl}\\p{Zp}]", "\uFFFD")
                .replaceAll("\\h{2,}", " ");
        return new Question(
                "Run the command of " + project.name() + "?",
                shown + "\n\nIt runs in " + project.folder() + ", and can do whatever you can on this computer."
                        + " You are asked again if it changes.",
                "Run",
                null);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The end of a process is never a failure.
    private void started(Launch mine, GameProcess process, @Nullable Throwable failure) {
        UiFutures.settle(mine.command, process, failure);
        if (failure == null) {
            process.ended().thenAcceptAsync(code -> commandEnded(mine, code), Platform::runLater);
        } else if (mine.equals(launch)) {
            state.set(State.IDLE);
        }
    }

    /** The launch is kept, since a launcher may end before its game registers. */
    private void commandEnded(Launch mine, int code) {
        if (!mine.equals(launch)) {
            return;
        }
        output.add("The command ended with code " + code + ".", true);
        if (mine.game == null) {
            state.set(State.IDLE);
            output.add(
                    "No game has appeared. It must load its level with a loader such as AshleyLevels, call Inspector.attach(world), or start with -javaagent.",
                    true);
        }
        if (code != 0) {
            outputRevealers.forEach(Runnable::run);
            feedback.fail("The game's command ended with code " + code + ". Output shows what it printed.");
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Attaching reports its own failure.
    private void findLaunchedGame() {
        Launch mine = launch;
        for (RunningWorld world : worlds.running()) {
            if (stopped.contains(world.launch())) {
                CompletableFuture.runAsync(() ->
                        GameProcess.end(ProcessHandle.of(world.pid()).stream().toList()));
            } else if (mine != null && mine.game == null && world.launch().equals(mine.id)) {
                ProcessHandle.of(world.pid()).ifPresent(game -> {
                    mine.game = game;
                    mine.command.thenAccept(command -> command.adopt(game));
                    lastPid = game.pid();
                    state.set(State.RUNNING);
                    output.add("Attached to " + world.world() + ", pid " + world.pid() + ".", true);
                    // A save made while the game was starting found no tab to go to.
                    worlds.attachUntilEcs(world.url())
                            .thenRun(() -> new SavedSceneSync(workspace, feedback).saved(mine.scene));
                    game.onExit().thenRunAsync(() -> gameEnded(mine), Platform::runLater);
                });
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The end of a process is never a failure.
    private void gameEnded(Launch mine) {
        mine.command.thenCompose(GameProcess::ended).thenRun(mine::finish);
        if (mine.equals(launch)) {
            state.set(State.IDLE);
        }
    }

    /** Ends the game's JVM and the command. Completes, on another thread, when they are gone. */
    public CompletableFuture<?> stop() {
        Launch mine = launch;
        if (mine != null) {
            launch = null;
            stopped.add(mine.id);
            if (state.get() != State.IDLE) {
                output.add("Stopped.", true);
            }
            state.set(State.IDLE);
            ProcessHandle known = mine.game;
            ending = CompletableFuture.allOf(
                    ending,
                    mine.command
                            .handleAsync(
                                    (process, failure) -> processesOf(mine.id, known, failure == null ? process : null))
                            .thenCompose(GameProcess::end)
                            .thenRun(mine::finish));
        }
        return ending;
    }

    private static List<ProcessHandle> processesOf(
            String id, @Nullable ProcessHandle game, @Nullable GameProcess command) {
        List<ProcessHandle> all = new ArrayList<>(command == null ? List.of() : command.processes());
        Optional.ofNullable(game).ifPresent(all::add);
        all.addAll(GameProcess.gamesOf(id));
        return all;
    }
}
