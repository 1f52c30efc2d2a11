package dev.espalier.editor.game.attach;

import dev.espalier.editor.game.launch.SampleProcess;
import dev.espalier.editor.game.launch.SampleProject;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;

/** Starts samples and attaches to them. They end with the editor. */
public final class SampleRunner {
    private final LiveWorldConnector worlds;
    private final UserFeedback feedback;
    private final Map<Long, Process> started = new ConcurrentHashMap<>();

    public SampleRunner(LiveWorldConnector worlds, UserFeedback feedback) {
        this.worlds = worlds;
        this.feedback = feedback;
    }

    /** Completes on the UI thread when the sample's tab is open. A failure is reported. */
    public CompletableFuture<?> start(String name, List<String> flags) {
        return feedback.inBackground("Starting " + name, progress -> launch(name, flags))
                .thenCompose(url -> attach(name, url));
    }

    /** Opens a running sample's tab. A failure is reported. */
    public CompletableFuture<?> attach(String name, String url) {
        return worlds.attach(url).thenRun(() -> {
            if (name.equals(SampleProject.NAME)) {
                feedback.announce("The game's own window is minimized. Restore it to play.");
            }
        });
    }

    /** Makes a sample that was started elsewhere end with the editor. */
    public void adopt(Process sample) {
        started.put(sample.pid(), sample);
    }

    public boolean owns(long pid) {
        Process process = started.get(pid);
        return process != null && process.isAlive();
    }

    public void stop(long pid) {
        Process process = started.remove(pid);
        if (process != null) {
            process.destroy();
        }
    }

    public void close() {
        List.copyOf(started.keySet()).forEach(this::stop);
    }

    private String launch(String name, List<String> flags)
            throws IOException, InterruptedException, ExecutionException {
        SampleProcess sample = SampleProcess.start(
                name, name.equals(SampleProject.NAME) && flags.isEmpty() ? SampleProject.flags() : flags);
        adopt(sample.process());
        try {
            long pid = UiFutures.await(sample.ready());
            return RunningWorlds.list().stream()
                    .filter(world -> world.pid() == pid)
                    .findFirst()
                    .orElseThrow(() -> new IOException("the " + name + " sample runs, but serves no world"))
                    .url();
        } catch (IOException | InterruptedException | ExecutionException failure) {
            stop(sample.process().pid());
            throw failure;
        }
    }
}
