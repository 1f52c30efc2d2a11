package dev.espalier.inspector.games;

import com.badlogic.gdx.ApplicationListener;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Starts the test games that have a window. The LWJGL3 back end is only on their own process's class path. */
final class WindowedGames {
    private static final String BACKEND = "com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application";

    private WindowedGames() {}

    static void run(ApplicationListener game) throws ReflectiveOperationException {
        Class<?> type = Class.forName(BACKEND + "Configuration");
        Object configuration = type.getConstructor().newInstance();
        type.getMethod("setWindowedMode", int.class, int.class).invoke(configuration, 160, 120);
        type.getMethod("disableAudio", boolean.class).invoke(configuration, true);
        Class.forName(BACKEND).getConstructor(ApplicationListener.class, type).newInstance(game, configuration);
    }

    /** The lines of standard input, as they arrive. */
    static Queue<String> inputLines() {
        Queue<String> lines = new ConcurrentLinkedQueue<>();
        Thread input = new Thread(() -> new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(lines::add));
        input.setDaemon(true);
        input.start();
        return lines;
    }
}
