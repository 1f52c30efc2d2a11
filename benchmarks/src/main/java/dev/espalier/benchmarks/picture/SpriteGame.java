package dev.espalier.benchmarks.picture;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.systems.IteratingSystem;
import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.graphics.profiling.GL20Interceptor;
import com.badlogic.gdx.graphics.profiling.GLProfiler;
import com.sun.management.ThreadMXBean;
import dev.espalier.benchmarks.harness.BenchmarkSamples;
import dev.espalier.benchmarks.inspector.InspectedGameProcess;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/**
 * An Ashley game that draws a sprite for each entity, and changes the texture after each 250. It times its own thread
 * from the start of its drawing until the end of the frame's buffer swap.
 */
@SuppressWarnings("UnnecessaryLambda") // A method reference would allocate in each frame.
public final class SpriteGame extends ApplicationAdapter {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int KEPT_FRAMES = 1 << 14;
    private static final int SPRITES_PER_TEXTURE = 250;

    /** Where an entity is. */
    public static final class Position implements Component {
        public float x;
        public float y;
    }

    /** What an entity looks like. */
    public static final class Look implements Component {
        public TextureRegion region = new TextureRegion();
    }

    /** The figures of each frame: the time of the drawing and of the whole turn of the loop, and the bytes allocated. */
    private static final class Readings {
        final long[][] figures = new long[3][KEPT_FRAMES];
        int count;

        void add(long drawing, long turn, long bytes) {
            figures[0][count % KEPT_FRAMES] = drawing;
            figures[1][count % KEPT_FRAMES] = turn;
            figures[2][count++ % KEPT_FRAMES] = bytes;
        }

        /** The count and each figure's median, after which it starts anew. */
        String take() {
            StringBuilder line = new StringBuilder().append(count);
            int kept = Math.max(1, Math.min(count, KEPT_FRAMES));
            for (long[] figure : figures) {
                line.append(' ').append((long) new BenchmarkSamples(Arrays.stream(figure, 0, kept)).median());
            }
            count = 0;
            return line.toString();
        }
    }

    private final int size;
    private final Engine engine = new Engine();
    private final Readings plain = new Readings();
    private final Readings captured = new Readings();
    private volatile boolean rasterises;
    private boolean isCaptured;

    /** Whether it runs at a game's pace, and whether its sprites then move. */
    private boolean paced;

    private boolean moving;
    private long drawingNanos;
    private long turnStart;
    private long bytesAtStart;

    private SpriteGame(int size) {
        this.size = size;
    }

    public static void main(String[] args) {
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setWindowedMode(64, 64);
        configuration.useVsync(false);
        configuration.disableAudio(true);
        var unused = new Lwjgl3Application(new SpriteGame(Integer.parseInt(args[0])), configuration);
    }

    @Override
    public void create() {
        GL20 gl = new GL20Interceptor(new GLProfiler(Gdx.graphics), Gdx.gl20) {
            @Override
            public void glDrawElements(int mode, int count, int type, int indices) {
                if (rasterises) {
                    gl20.glDrawElements(mode, count, type, indices);
                }
            }

            /** Only a capture asks for the viewport. */
            @Override
            public void glGetIntegerv(int name, IntBuffer answer) {
                isCaptured |= name == GL20.GL_VIEWPORT;
                gl20.glGetIntegerv(name, answer);
            }

            @Override
            public boolean glIsEnabled(int capability) {
                return gl20.glIsEnabled(capability);
            }
        };
        Gdx.graphics.setGL20(gl);
        Gdx.gl = gl;
        Gdx.gl20 = gl;
        populate();
        Thread console = new Thread(this::answer);
        console.setDaemon(true);
        console.start();
    }

    private void populate() {
        List<Texture> textures = List.of(newTexture(Color.RED), newTexture(Color.GREEN));
        Random random = new Random(1);
        for (int i = 0; i < size; i++) {
            Position position = new Position();
            position.x = random.nextFloat(1280);
            position.y = random.nextFloat(720);
            Look look = new Look();
            look.region =
                    new TextureRegion(textures.get(i / SPRITES_PER_TEXTURE % 2), random.nextInt(4) * 16, 0, 16, 16);
            engine.addEntity(new Entity().add(position).add(look));
        }
        SpriteBatch batch = new SpriteBatch();
        batch.getProjectionMatrix().setToOrtho2D(0, 0, 1280, 720);
        ComponentMapper<Position> positions = ComponentMapper.getFor(Position.class);
        ComponentMapper<Look> looks = ComponentMapper.getFor(Look.class);
        engine.addSystem(
                new IteratingSystem(Family.all(Position.class, Look.class).get()) {
                    @Override
                    public void update(float seconds) {
                        long start = THREADS.getCurrentThreadCpuTime();
                        batch.begin();
                        super.update(seconds);
                        batch.end();
                        drawingNanos = THREADS.getCurrentThreadCpuTime() - start;
                    }

                    @Override
                    protected void processEntity(Entity entity, float seconds) {
                        Position position = positions.get(entity);
                        batch.draw(looks.get(entity).region, position.x, position.y);
                    }
                });
    }

    private static Texture newTexture(Color color) {
        Pixmap pixmap = new Pixmap(64, 16, Pixmap.Format.RGBA8888);
        pixmap.setColor(color);
        pixmap.fill();
        return new Texture(pixmap);
    }

    @Override
    public void render() {
        if (moving) {
            float step = Gdx.graphics.getFrameId() % 40 < 20 ? 1 : -1;
            engine.getEntities().forEach(entity -> entity.getComponent(Position.class).x += step);
        }
        engine.update(0);
        Gdx.app.postRunnable(endTurn);
    }

    private final Runnable endTurn = () -> {
        (isCaptured ? captured : plain)
                .add(
                        drawingNanos,
                        THREADS.getCurrentThreadCpuTime() - turnStart,
                        THREADS.getCurrentThreadAllocatedBytes() - bytesAtStart);
        isCaptured = false;
        LockSupport.parkNanos(paced ? 16_000_000 : 2_000_000);
        bytesAtStart = THREADS.getCurrentThreadAllocatedBytes();
        turnStart = THREADS.getCurrentThreadCpuTime();
    };

    private void answer() {
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(line -> Gdx.app.postRunnable(() -> {
                    rasterises = line.equals("take 1");
                    paced = line.startsWith("play");
                    moving = line.equals("play 1");
                    System.out.println(InspectedGameProcess.MARK + plain.take() + " " + captured.take());
                }));
        Gdx.app.exit();
    }
}
