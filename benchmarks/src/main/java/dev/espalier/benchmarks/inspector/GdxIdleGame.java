package dev.espalier.benchmarks.inspector;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.backends.headless.HeadlessApplicationConfiguration;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.utils.viewport.ScreenViewport;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A headless libGDX game whose frame is little but what the agent hooks: ten actors join or leave its stage. For each
 * line of its input it times a burst of frames, and prints their median processor time and the most bytes of any.
 */
public final class GdxIdleGame extends ApplicationAdapter {
    private static final int WARM_FRAMES = 100_000;
    private static final int TIMED_FRAMES = 2_000;
    private static final int SPAWNS = 10;
    private static final com.sun.management.ThreadMXBean THREADS =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final int size;
    private final Semaphore bursts = new Semaphore(0);
    private final Group spawned = new Group();
    private final Actor[] pool = new Actor[SPAWNS];
    private final long[] nanos = new long[TIMED_FRAMES];
    private @Nullable Stage stage;
    private int framesLeft;
    private long mostBytes;
    private long lastBytes;
    private long lastNanos;

    private GdxIdleGame(int size) {
        this.size = size;
        Arrays.setAll(pool, i -> new Actor());
    }

    public static void main(String[] args) {
        GdxIdleGame game = new GdxIdleGame(Integer.parseInt(args[0]));
        HeadlessApplicationConfiguration unpaced = new HeadlessApplicationConfiguration();
        unpaced.updatesPerSecond = 0;
        HeadlessApplication application = new HeadlessApplication(game, unpaced);
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(line -> game.bursts.release());
        application.exit();
    }

    @Override
    public void create() {
        Batch none = (Batch)
                Proxy.newProxyInstance(Batch.class.getClassLoader(), new Class<?>[] {Batch.class}, (p, m, a) -> null);
        ScreenViewport viewport = new ScreenViewport() {
            @Override
            public void apply(boolean centerCamera) {
                // There is no OpenGL.
            }
        };
        Group still = new Group() {
            @Override
            public void act(float delta) {
                // The game's own work would drown the agent's.
            }
        };
        for (int i = 0; i < size; i++) {
            still.addActor(new Actor());
        }
        stage = new Stage(viewport, none);
        stage.addActor(still);
        stage.addActor(spawned);
    }

    @Override
    public void render() {
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        long now = THREADS.getCurrentThreadCpuTime();
        if (framesLeft == 0) {
            framesLeft = bursts.tryAcquire() ? WARM_FRAMES + TIMED_FRAMES : 0;
            mostBytes = 0;
            LockSupport.parkNanos(5_000_000);
        } else if (--framesLeft < TIMED_FRAMES) {
            nanos[framesLeft] = now - lastNanos;
            mostBytes = Math.max(mostBytes, bytes - lastBytes);
            if (framesLeft == 0) {
                Arrays.sort(nanos);
                System.out.println(InspectedGameProcess.MARK + nanos[TIMED_FRAMES / 2] + " " + mostBytes);
            }
        }
        lastBytes = bytes;
        lastNanos = now;
        for (Actor actor : pool) {
            if (!actor.remove()) {
                spawned.addActor(actor);
            }
        }
        if (stage != null) {
            stage.act(Gdx.graphics.getDeltaTime());
        }
    }
}
