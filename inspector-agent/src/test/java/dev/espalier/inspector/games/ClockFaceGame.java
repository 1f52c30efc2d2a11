package dev.espalier.inspector.games;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.utils.BufferUtils;
import com.badlogic.gdx.utils.Timer;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.Field;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * A libGDX game of 200 by 100 pixels whose picture tells its time. The upper left quarter is red, and the rest is as
 * blue as the number of its frames, all with an alpha of 0. With {@code espalier} it also ticks a world of our runtime.
 * It uses only what every supported release has, and answers each line of its input as {@link Console} does.
 */
public final class ClockFaceGame extends ApplicationAdapter {
    private static final String LWJGL3 = "com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application";

    static final class Clock {
        int frames;
    }

    private final Clock clock = new Clock();
    private final IntBuffer answer = BufferUtils.newIntBuffer(16);
    private World world;
    private FrameBuffer leftBound;
    private volatile int frames;
    private volatile int faults;
    private volatile double speed;
    private volatile boolean timerRan;
    private volatile int touches;
    private volatile int mostRenders;
    private int rendersInFrame;
    private long frameId = -1;
    private double gameSeconds;
    private long startedAt;

    public static void main(String[] args) throws ReflectiveOperationException {
        ClockFaceGame game = new ClockFaceGame();
        if (args[0].equals("espalier")) {
            game.world = new World();
            Entity face = game.world.create();
            game.world.hierarchy().rename(face, "Clock");
            game.world.put(face, game.clock);
        }
        Class<?> type = Class.forName(LWJGL3 + "Configuration");
        Object configuration = type.getConstructor().newInstance();
        type.getMethod("setWindowedMode", int.class, int.class).invoke(configuration, 200, 100);
        type.getMethod("disableAudio", boolean.class).invoke(configuration, true);
        Class.forName(LWJGL3).getConstructor(ApplicationListener.class, type).newInstance(game, configuration);
    }

    @Override
    public void create() {
        leftBound = new FrameBuffer(Pixmap.Format.RGBA8888, 8, 8, false);
        Thread console = new Thread(() -> {
            AtomicInteger answers = new AtomicInteger();
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                    .lines()
                    .forEach(line ->
                            System.out.println("answer " + answers.incrementAndGet() + ": " + read(line) + ";"));
            Gdx.app.exit();
        });
        console.setDaemon(true);
        console.start();
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the game's thread writes the counts.
    public void render() {
        GL20 gl = Gdx.gl20;
        boolean intact = ask(GL20.GL_FRAMEBUFFER_BINDING) == leftBound.getFramebufferHandle()
                && ask(GL20.GL_PACK_ALIGNMENT) == 8
                && gl.glGetError() == GL20.GL_NO_ERROR;
        faults += frames > 0 && !intact ? 1 : 0;
        float delta = Gdx.graphics.getDeltaTime();
        measure(delta);
        touches += Gdx.input.justTouched() ? 1 : 0;
        rendersInFrame = Gdx.graphics.getFrameId() == frameId ? rendersInFrame + 1 : 1;
        mostRenders = Math.max(mostRenders, rendersInFrame);
        frameId = Gdx.graphics.getFrameId();
        frames += delta > 0 ? 1 : 0;
        clock.frames = frames;
        if (world != null) {
            world.tick();
        }
        gl.glBindFramebuffer(GL20.GL_FRAMEBUFFER, 0);
        gl.glClearColor(0, 0, frames % 256 / 255f, 0);
        gl.glClear(GL20.GL_COLOR_BUFFER_BIT);
        gl.glEnable(GL20.GL_SCISSOR_TEST);
        gl.glScissor(0, 50, 100, 50);
        gl.glClearColor(1, 0, 0, 0);
        gl.glClear(GL20.GL_COLOR_BUFFER_BIT);
        gl.glDisable(GL20.GL_SCISSOR_TEST);
        // A reader of the pixels must cope with this state, and leave it.
        gl.glBindFramebuffer(GL20.GL_FRAMEBUFFER, leftBound.getFramebufferHandle());
        gl.glPixelStorei(GL20.GL_PACK_ALIGNMENT, 8);
        LockSupport.parkNanos(10_000_000);
    }

    /** The game's seconds for each real one, over the last 0.4 seconds. */
    private void measure(float delta) {
        long now = System.nanoTime();
        gameSeconds += delta;
        if (now - startedAt > 400_000_000) {
            speed = gameSeconds * 1e9 / (now - startedAt);
            gameSeconds = 0;
            startedAt = now;
        }
    }

    private int ask(int parameter) {
        Gdx.gl20.glGetIntegerv(parameter, answer);
        return answer.get(0);
    }

    private Object read(String line) {
        return switch (line) {
            case "frames" -> frames;
            case "faults" -> faults;
            case "touches" -> touches;
            case "mostRenders" -> mostRenders;
            case "speed" -> speed;
            case "timerRan" -> timerRan;
            default ->
                CompletableFuture.supplyAsync(() -> run(line.split(" ", -1)), Gdx.app::postRunnable)
                        .join();
        };
    }

    private String run(String[] words) {
        switch (words[0]) {
            case "continuous" -> {
                Gdx.graphics.setContinuousRendering(Boolean.parseBoolean(words[1]));
                return String.valueOf(Gdx.graphics.isContinuousRendering());
            }
            case "timer" ->
                Timer.schedule(
                        new Timer.Task() {
                            @Override
                            public void run() {
                                timerRan = true;
                            }
                        },
                        Float.parseFloat(words[1]));
            case "touch" -> set(Gdx.input, "justTouched", true);
            case "logical" -> {
                // Xvfb has no HiDPI mode, so this sets what the back end would have learnt from GLFW.
                set(Gdx.graphics, "logicalWidth", Integer.parseInt(words[1]));
                set(Gdx.graphics, "logicalHeight", Integer.parseInt(words[2]));
            }
            default -> throw new IllegalArgumentException(words[0]);
        }
        return "done";
    }

    private static void set(Object owner, String name, Object value) {
        try {
            Field field = owner.getClass().getDeclaredField(name);
            field.setAccessible(true);
            field.set(owner, value);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }
}
