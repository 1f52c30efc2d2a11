package dev.espalier.editor.game.attach;

import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.agent.attach.RunningJvm;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.regex.Pattern;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Lists the JVMs that serve no world yet, and attaches the agent to them or detaches it. For the UI thread. */
public final class AttachablePrograms {
    /** A game may sit in its menu for any time, and the status bar has a button that cancels. */
    private static final Duration UNTIL_CANCELLED = Duration.ofDays(365);

    /** Build tools, IDEs and Espalier's own command, which would crowd out the games. */
    private static final Pattern TOOLS = Pattern.compile(
            "dev\\.espalier\\.editor\\.cli\\.|org\\.gradle\\.|org\\.jetbrains\\.|com\\.intellij\\.idea|jdk\\.jcmd/|jdk\\.compiler/com\\.sun\\.tools\\.javac\\.Main");

    private final UserFeedback feedback;
    private final ObservableList<RunningWorld> running;
    private final Function<String, CompletableFuture<?>> open;
    private final ObservableList<RunningJvm> unserved = FXCollections.observableArrayList();
    private List<RunningJvm> all = List.of();

    AttachablePrograms(
            UserFeedback feedback, ObservableList<RunningWorld> running, Function<String, CompletableFuture<?>> open) {
        this.feedback = feedback;
        this.running = running;
        this.open = open;
        running.subscribe(this::update);
    }

    /** Newest first, judging by process id. */
    public ObservableList<RunningJvm> unserved() {
        return unserved;
    }

    public CompletableFuture<?> refresh() {
        return UserFeedback.quietly(progress -> RunningJvm.others()).thenAccept(jvms -> {
            all = jvms;
            update();
        });
    }

    private void update() {
        List<RunningJvm> now = all.stream()
                .filter(jvm -> !TOOLS.matcher(jvm.main()).lookingAt())
                .filter(jvm -> running.stream().noneMatch(world -> world.pid() == jvm.pid()))
                .sorted((first, second) -> Long.compare(second.pid(), first.pid()))
                .toList();
        if (!unserved.equals(now)) {
            unserved.setAll(now);
        }
    }

    /** Loads the agent, waits for a world to tick, and opens its tab. A failure is reported. */
    public CompletableFuture<?> attach(RunningJvm jvm) {
        return feedback.inBackground("Attaching to " + jvm.title(), progress -> AgentAttacher.attach(jvm.pid(), ""))
                .thenCompose(attached -> {
                    attached.problems().forEach(feedback::warn);
                    if (attached.engines().isEmpty()) {
                        feedback.warn(
                                jvm.title() + " has loaded no Espalier, Artemis-odb, Ashley, Fleks or libGDX so far.");
                    }
                    return feedback.inBackground(
                            "Waiting for " + jvm.title() + " to tick a world",
                            progress -> AgentAttacher.awaitWorlds(jvm.pid(), UNTIL_CANCELLED));
                })
                .thenCompose(worlds -> open.apply(worlds.get(0).url()));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure is reported.
    public void detach(long pid) {
        feedback.inBackground("Detaching from process " + pid, progress -> AgentAttacher.detach(pid))
                .thenAccept(left -> feedback.announce(
                        left
                                ? "The agent has left process " + pid + ". Your edits stay."
                                : "The agent is not in process " + pid + "."));
    }

    /** For a game that serves its own world, and so lacks only what the agent's hooks give. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure is reported by the background task.
    public void load(long pid, boolean readOnly) {
        feedback.inBackground("Loading the agent", progress -> AgentAttacher.attach(pid, readOnly ? "readOnly" : ""))
                .thenRun(() -> feedback.announce("The agent is in process " + pid + "."));
    }
}
