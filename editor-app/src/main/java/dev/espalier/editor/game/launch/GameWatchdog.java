package dev.espalier.editor.game.launch;

import dev.espalier.inspector.internal.discovery.EspalierHome;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A small JVM that ends a launch when the editor has gone. A killed editor runs no code of its own, but the pipe to this
 * process closes however the editor ends. Any thread.
 */
public final class GameWatchdog {
    private final Process process;

    private GameWatchdog(Process process) {
        this.process = process;
    }

    static GameWatchdog start(String launch) throws IOException {
        return new GameWatchdog(new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx32m",
                        "-Xint",
                        // Without it, the lists of running Java programs leave this one out.
                        "-XX:-UsePerfData",
                        "-Despalier.home=" + EspalierHome.directory(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        GameWatchdog.class.getName(),
                        launch)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start());
    }

    /** Adds a process and its descendants to those that the watchdog ends. */
    synchronized void watch(long pid) {
        try {
            process.getOutputStream().write((pid + "\n").getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
        } catch (IOException dismissed) {
            // The launch is over already.
        }
    }

    /** Ends the watchdog, and leaves the watched processes running. */
    void dismiss() {
        process.toHandle().destroyForcibly();
    }

    /** Takes the launch's id, and reads process ids until its input ends. */
    public static void main(String[] args) throws IOException {
        List<ProcessHandle> watched = new CopyOnWriteArrayList<>();
        // In a hook, since a signal may go to the editor's whole process group.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            List<ProcessHandle> all = new ArrayList<>(GameProcess.gamesOf(args[0]));
            watched.stream()
                    .filter(ProcessHandle::isAlive)
                    .flatMap(GameProcess::below)
                    .forEach(all::add);
            GameProcess.end(all).join();
        }));
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(pid -> ProcessHandle.of(Long.parseLong(pid)).ifPresent(watched::add));
    }
}
