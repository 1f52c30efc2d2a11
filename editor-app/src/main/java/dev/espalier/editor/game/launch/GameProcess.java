package dev.espalier.editor.game.launch;

import dev.espalier.editor.document.project.ProjectSettings.Os;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A project's running command. The game may be that process, a descendant, or a build daemon's child. Any thread. */
public final class GameProcess {
    private static final String SELF = "espalier ";
    private static final int GRACE_SECONDS = 3;

    private final Process process;
    private final GameWatchdog watchdog;
    private final CompletableFuture<Integer> ended;

    private GameProcess(Process process, GameWatchdog watchdog, Consumer<String> lines) {
        this.watchdog = watchdog;
        watchdog.watch(process.pid());
        this.process = process;
        CompletableFuture<Boolean> drained = ProcessOutput.drain(process.getInputStream(), lines);
        // A game that its launcher left running keeps the pipe open.
        ended = process.onExit()
                .thenCompose(exited -> drained.completeOnTimeout(false, 1, TimeUnit.SECONDS))
                .thenApply(whole -> process.exitValue());
    }

    /** Starts a command in the system's shell, and delivers each line of its output on another thread. */
    public static GameProcess start(String command, Path folder, Path scene, String launch, Consumer<String> lines)
            throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(words(command)).directory(folder.toFile()).redirectErrorStream(true);
        Map<String, String> environment = builder.environment();
        // The image's launcher leaves this behind, and any jpackage launcher that sees it misreads its arguments.
        environment.remove("_JPACKAGE_LAUNCHER");
        environment.put("ESPALIER_SCENE", scene.toString());
        environment.put("ESPALIER_LAUNCH", launch);
        environment.put("ESPALIER_HOME", EspalierHome.directory().toString());
        GameWatchdog watchdog = GameWatchdog.start(launch);
        try {
            return new GameProcess(builder.start(), watchdog, lines);
        } catch (IOException | RuntimeException e) {
            watchdog.dismiss();
            throw e;
        }
    }

    /** Makes the game that the command started also end when the editor does. */
    public void adopt(ProcessHandle game) {
        watchdog.watch(game.pid());
    }

    /** Records that nothing of this launch runs any longer. */
    public void finished() {
        watchdog.dismiss();
    }

    /** The games that have registered under a launch's id. Reads the disk. */
    public static List<ProcessHandle> gamesOf(String launch) {
        return RunningWorlds.list().stream()
                .filter(world -> world.launch().equals(launch))
                .flatMap(world -> ProcessHandle.of(world.pid()).stream())
                .toList();
    }

    private static List<String> words(String command) {
        if (!command.startsWith(SELF)) {
            // With /s, cmd takes off the outer quotes and leaves the command's own.
            return Os.current() == Os.WINDOWS
                    ? List.of("cmd", "/d", "/s", "/c", '"' + command + '"')
                    : List.of("/bin/sh", "-c", command);
        }
        List<String> words = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        for (String key : List.of("espalier.javafx", "espalier.samples.classpath")) {
            Stream.ofNullable(System.getProperty(key)).forEach(value -> words.add("-D" + key + "=" + value));
        }
        words.addAll(List.of("-cp", System.getProperty("java.class.path"), "dev.espalier.editor.cli.Main"));
        words.addAll(List.of(command.substring(SELF.length()).strip().split("\\s+")));
        return words;
    }

    /** The command's exit code, once its output has been delivered. */
    public CompletableFuture<Integer> ended() {
        return ended;
    }

    /** The command's process and its descendants. Build daemons are excluded, since other builds share them. */
    public List<ProcessHandle> processes() {
        return below(process.toHandle()).toList();
    }

    static Stream<ProcessHandle> below(ProcessHandle top) {
        boolean daemon = top.info()
                .commandLine()
                .filter(line -> line.matches(".*(GradleDaemon|MavenDaemon|KotlinCompileDaemon).*"))
                .isPresent();
        return daemon
                ? Stream.empty()
                : Stream.concat(Stream.of(top), top.children().flatMap(GameProcess::below));
    }

    /** Asks processes to end, and forces those that have not after a few seconds. Completes when that is done. */
    public static CompletableFuture<?> end(List<ProcessHandle> processes) {
        processes.forEach(ProcessHandle::destroy);
        return CompletableFuture.allOf(
                        processes.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .orTimeout(GRACE_SECONDS, TimeUnit.SECONDS)
                .handle((done, slow) -> {
                    processes.forEach(ProcessHandle::destroyForcibly);
                    return true;
                });
    }
}
