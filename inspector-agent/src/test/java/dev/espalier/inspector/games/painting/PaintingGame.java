package dev.espalier.inspector.games.painting;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * A libGDX game of 200 by 100 pixels that draws one of several still scenes. It uses only what every supported release
 * has, and answers each line of its input between two frames.
 */
public final class PaintingGame extends ApplicationAdapter {
    private static final String LWJGL3 = "com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application";

    private final Map<String, Runnable> scenes = new HashMap<>();
    private PaintingKit kit;
    private PaintedMaps maps;
    private Runnable scene = () -> {};
    private int renders;
    private int glErrors;
    private boolean hashes;
    private long allocated;

    public static void main(String[] args) throws ReflectiveOperationException {
        Class<?> type = Class.forName(LWJGL3 + "Configuration");
        Object configuration = type.getConstructor().newInstance();
        type.getMethod("setWindowedMode", int.class, int.class).invoke(configuration, 200, 100);
        type.getMethod("disableAudio", boolean.class).invoke(configuration, true);
        Class.forName(LWJGL3)
                .getConstructor(ApplicationListener.class, type)
                .newInstance(new PaintingGame(), configuration);
    }

    @Override
    public void create() {
        kit = new PaintingKit();
        maps = new PaintedMaps(kit);
        Thread console = new Thread(() -> {
            AtomicInteger answers = new AtomicInteger();
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                    .lines()
                    .map(line -> CompletableFuture.supplyAsync(() -> run(line.split(" ", -1)), Gdx.app::postRunnable))
                    .forEach(answer ->
                            System.out.println("answer " + answers.incrementAndGet() + ": " + answer.join() + ";"));
            Gdx.app.exit();
        });
        console.setDaemon(true);
        console.start();
    }

    @Override
    public void render() {
        renders++;
        Gdx.gl.glClearColor(0.2f, 0.2f, 0.2f, 1);
        Gdx.gl.glClear(GL20.GL_COLOR_BUFFER_BIT);
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        scene.run();
        allocated = threads.getCurrentThreadAllocatedBytes() - before;
        if (hashes) {
            kit.pictures.add(Arrays.hashCode(com.badlogic.gdx.utils.ScreenUtils.getFrameBufferPixels(false)));
        }
        glErrors += Gdx.gl.glGetError() == GL20.GL_NO_ERROR ? 0 : 1;
        LockSupport.parkNanos(5_000_000);
    }

    private Object run(String[] words) {
        switch (words[0]) {
            case "show" -> scene = scenes.computeIfAbsent(words[1], this::newScene);
            case "toggleCell" -> maps.toggle(Integer.parseInt(words[1]), Integer.parseInt(words[2]));
            case "resize" -> Gdx.graphics.setWindowedMode(Integer.parseInt(words[1]), Integer.parseInt(words[2]));
            case "property" -> System.setProperty(words[1], words[2]);
            case "hashes" -> {
                hashes = Boolean.parseBoolean(words[1]);
                kit.pictures.clear();
            }
            default -> {
                return Map.of(
                                "renders", renders,
                                "glErrors", glErrors,
                                "allocated", allocated,
                                "pictures", kit.pictures.size(),
                                "hooked", kit.isHooked())
                        .get(words[0]);
            }
        }
        return "done";
    }

    private Runnable newScene(String name) {
        return switch (name) {
            case "ashley", "artemis", "fleks", "espalier" -> PaintedWorlds.create(name, kit);
            case "orthogonal", "isometric", "staggered", "hexagonal", "cached" -> maps.scene(name);
            default -> new PaintedScenes(kit).create(name);
        };
    }
}
