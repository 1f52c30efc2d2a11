package dev.espalier.inspector.games;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.World;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Container;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.ScrollPane;
import com.badlogic.gdx.scenes.scene2d.ui.SplitPane;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.utils.BaseDrawable;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.BufferUtils;
import com.badlogic.gdx.utils.Timer;
import com.badlogic.gdx.utils.viewport.ScreenViewport;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * A libGDX game with no ECS: a stage and a Box2D world. It runs headless, or with {@code window} on LWJGL3, and uses
 * only what every supported release has. It answers each line of its input as {@link Console} does.
 */
public final class StageGame extends ApplicationAdapter {
    private static final String LWJGL3 = "com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application";
    private static final com.sun.management.ThreadMXBean THREADS =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

    private static Texture dot;

    static class Creature extends Actor {
        int hp = 40;
        int age;
        final Array<Vector2> route = Array.with(new Vector2(1, 2));
        Actor target;
        BitmapFont font;
        Body body;
        transient boolean isGhost;

        int heal(int amount) {
            hp += amount;
            return hp;
        }

        @Override
        public void act(float delta) {
            age++;
            if (isGhost && body.getUserData() == null) {
                remove();
                throw new IllegalStateException("a body with no owner");
            }
        }

        @Override
        public void draw(Batch batch, float alpha) {
            Console.draw(hp);
            if (dot != null) {
                batch.setColor(Color.RED);
                batch.draw(dot, getX(), getY(), getWidth(), getHeight());
            }
        }

        @Override
        protected void sizeChanged() {
            if (getWidth() == 666) {
                throw new IllegalStateException("too wide");
            }
        }
    }

    static final class Goblin extends Creature {}

    private final boolean hasWindow;
    private final AtomicInteger renders = new AtomicInteger();
    private final AtomicInteger timerRuns = new AtomicInteger();
    private final List<String> keys = new ArrayList<>();
    private final List<WeakReference<Object>> dropped = new ArrayList<>();
    private volatile float lastDelta;
    private volatile long frameBytes;
    private long bytesBefore;
    private BitmapFont font;
    private Batch batch;
    private Stage stage;
    private World physics;
    private Body ball;
    private boolean stepping = true;

    private StageGame(boolean hasWindow) {
        this.hasWindow = hasWindow;
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        StageGame game = new StageGame(args.length > 0);
        if (!game.hasWindow) {
            var unused = new HeadlessApplication(game);
            return;
        }
        Class<?> type = Class.forName(LWJGL3 + "Configuration");
        Object configuration = type.getConstructor().newInstance();
        type.getMethod("setWindowedMode", int.class, int.class).invoke(configuration, 200, 100);
        type.getMethod("setWindowPosition", int.class, int.class).invoke(configuration, 0, 0);
        type.getMethod("disableAudio", boolean.class).invoke(configuration, true);
        Class.forName(LWJGL3).getConstructor(ApplicationListener.class, type).newInstance(game, configuration);
    }

    @Override
    public void create() {
        if (!hasWindow) {
            Gdx.gl20 = (GL20) Proxy.newProxyInstance(
                    GL20.class.getClassLoader(),
                    new Class<?>[] {GL20.class},
                    (gl, method, arguments) -> method.getReturnType() == int.class ? 1 : null);
            Gdx.gl = Gdx.gl20;
        }
        font = new BitmapFont();
        if (hasWindow) {
            Pixmap white = new Pixmap(1, 1, Pixmap.Format.RGBA8888);
            white.drawPixel(0, 0, -1);
            dot = new Texture(white);
        }
        batch = hasWindow ? new SpriteBatch() : Console.newBatch();
        populate();
        Gdx.input.setInputProcessor(new InputAdapter() {
            @Override
            public boolean keyDown(int key) {
                return keys.add("+" + (char) ('A' + key - Input.Keys.A));
            }

            @Override
            public boolean keyUp(int key) {
                return keys.add("-" + (char) ('A' + key - Input.Keys.A));
            }
        });
        Thread console = new Thread(this::answer);
        console.setDaemon(true);
        console.start();
    }

    private static <A extends Actor> A named(String name, A actor) {
        actor.setName(name);
        return actor;
    }

    private void populate() {
        stage = new Stage(new ScreenViewport(), batch);
        Label.LabelStyle style = new Label.LabelStyle(font, Color.WHITE);
        Table menu = named("menu", new Table());
        menu.setBounds(0, 0, 200, 40);
        menu.left().add(named("title", new Label("Hi", style)));
        menu.add(new Label("Score", style));
        Group level = named("level", new Group());
        Creature hero = named("hero", new Creature());
        hero.font = font;
        hero.setBounds(10, 20, 8, 8);
        Goblin goblin = named("goblin", new Goblin());
        goblin.hp = 5;
        goblin.target = hero;
        level.addActor(hero);
        level.addActor(goblin);
        SplitPane.SplitPaneStyle split = new SplitPane.SplitPaneStyle(new BaseDrawable());
        List.of(
                        menu,
                        level,
                        named("box", new Container<>(named("boxed", new Group()))),
                        named("scroll", new ScrollPane(named("scrolled", new Actor()))),
                        named("split", new SplitPane(named("left", new Actor()), null, false, split)))
                .forEach(stage::addActor);
        physics = new World(new Vector2(), true);
        ball = newBody("ball");
        newBody(null).setType(BodyDef.BodyType.StaticBody);
    }

    private Body newBody(String data) {
        BodyDef definition = new BodyDef();
        definition.type = BodyDef.BodyType.DynamicBody;
        Body body = physics.createBody(definition);
        body.setUserData(data);
        return body;
    }

    @Override
    public void render() {
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        frameBytes = bytes - bytesBefore;
        lastDelta = Gdx.graphics.getDeltaTime();
        if (stepping) {
            physics.step(1 / 60f, 2, 2);
        }
        stage.act(lastDelta);
        if (hasWindow) {
            Gdx.gl.glClearColor(0, 1, 0, 1);
            Gdx.gl.glClear(GL20.GL_COLOR_BUFFER_BIT);
            // The stage knows nothing of this corner.
            batch.begin();
            batch.setColor(Color.BLUE);
            batch.draw(dot, 180, 80, 10, 10);
            batch.end();
            stage.draw();
            LockSupport.parkNanos(10_000_000);
        }
        renders.incrementAndGet();
        bytesBefore = bytes;
    }

    private void answer() {
        AtomicInteger answers = new AtomicInteger();
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(line -> System.out.println("answer " + answers.incrementAndGet() + ": " + read(line) + ";"));
        Gdx.app.exit();
    }

    /** These need no frame, and ask for none. */
    private Object read(String line) {
        return switch (line) {
            case "renders" -> renders.get();
            case "timers" -> timerRuns.get();
            case "delta" -> lastDelta;
            case "bytes" -> frameBytes;
            default -> onGameThread(() -> run(line.split(" ", -1)));
        };
    }

    private static Object onGameThread(Callable<Object> work) {
        FutureTask<Object> task = new FutureTask<>(work);
        Gdx.app.postRunnable(task);
        try {
            return task.get();
        } catch (Exception e) {
            e.printStackTrace();
            return e;
        }
    }

    private Actor actor(String name) {
        return stage.getRoot().findActor(name);
    }

    private Object run(String[] words) throws ReflectiveOperationException {
        switch (words[0]) {
            case "tree" -> {
                return outline(stage.getRoot(), false);
            }
            case "cells" -> {
                return outline(stage.getRoot(), true);
            }
            case "hero" -> {
                Creature hero = (Creature) actor("hero");
                return hero.getX() + " " + hero.getWidth() + " " + hero.getColor() + " " + hero.isVisible() + " "
                        + hero.hp + " " + hero.route.first().x;
            }
            case "ghost" -> {
                Creature hero = (Creature) actor("hero");
                hero.body = newBody("ghost");
                hero.body.setUserData(new Vector2(4, 0));
                hero.isGhost = true;
            }
            case "font" -> {
                return ((Creature) actor("hero")).font == font;
            }
            case "layout" -> {
                Table menu = (Table) actor("menu");
                menu.validate();
                return (int) menu.getChildren().get(1).getX();
            }
            case "ball" -> {
                return ball.getPosition().x + " " + physics.getGravity().y;
            }
            case "keys" -> {
                return String.join(" ", keys);
            }
            case "pixel" -> {
                return shownAt(Integer.parseInt(words[1]), Integer.parseInt(words[2]));
            }
            case "offset" -> {
                return batch.getTransformMatrix().val[12];
            }
            case "collected" -> {
                System.gc();
                return dropped.stream().allMatch(each -> each.refersTo(null));
            }
            case "next" -> {
                List.of(stage, physics, ball, actor("level")).forEach(each -> dropped.add(new WeakReference<>(each)));
                if (words[1].equals("disposing")) {
                    stage.dispose();
                    physics.dispose();
                }
                populate();
            }
            case "rebirth" -> {
                physics.destroyBody(ball);
                ball = newBody("second");
            }
            case "stepping" -> stepping = Boolean.parseBoolean(words[1]);
            case "embody" -> ((Creature) actor("hero")).body = ball;
            case "arm" -> {
                Creature hero = (Creature) actor("hero");
                hero.body = newBody(null);
                hero.body.setUserData(hero);
                hero.body.setTransform(3, 4, 0);
                ((Creature) actor("goblin")).body = hero.body;
            }
            case "bodies" -> {
                StringJoiner all = new StringJoiner(" ", physics.getBodyCount() + ": ", "");
                for (Actor child : new Array<>(((Group) actor("level")).getChildren())) {
                    Body body = ((Creature) child).body;
                    all.add(body.getPosition()
                            + (body.isActive() ? "" : "off")
                            + (body.getUserData() == child ? "own" : ""));
                }
                return all;
            }
            case "disarm" -> physics.destroyBody(((Creature) actor("goblin")).body);
            case "nudge" -> actor("hero").moveBy(1, 0);
            case "roll" -> ball.setLinearVelocity(6, 0);
            case "add" -> stage.addActor(named(words[1], new Actor()));
            case "remove" -> actor(words[1]).remove();
            case "raise" -> stage.addActor(actor(words[1]));
            case "reclaim" -> stage.addActor(((Creature) actor("goblin")).target);
            case "continuous" -> Gdx.graphics.setContinuousRendering(Boolean.parseBoolean(words[1]));
            case "resize" -> Gdx.graphics.setWindowedMode(Integer.parseInt(words[1]), Integer.parseInt(words[2]));
            case "minimised" ->
                field(field(Gdx.graphics, "window").get(Gdx.graphics), "iconified")
                        .set(field(Gdx.graphics, "window").get(Gdx.graphics), Boolean.parseBoolean(words[1]));
            case "type" -> {
                for (int i = 1; i < words.length; i++) {
                    type(words[i].charAt(1), words[i].charAt(0) == '+');
                }
            }
            case "timer" ->
                Timer.schedule(
                        new Timer.Task() {
                            @Override
                            public void run() {
                                timerRuns.incrementAndGet();
                            }
                        },
                        0,
                        0.02f);
            default -> throw new IllegalArgumentException(words[0]);
        }
        return "done";
    }

    /** The names of an actor and those below it, and with {@code cells} where their parents keep them. */
    private static String outline(Actor actor, boolean cells) {
        StringJoiner below = new StringJoiner(" ", "(", ")").setEmptyValue("");
        for (int i = 0; actor instanceof Group group && i < group.getChildren().size; i++) {
            Actor child = group.getChildren().get(i);
            String place = group instanceof Table table && table.getCell(child) != null
                    ? "@" + table.getCell(child).getColumn()
                    : group instanceof Container<?> box && box.getActor() == child ? "@box" : "";
            below.add(outline(child, cells) + (cells ? place : ""));
        }
        String unnamed = cells ? "?" : actor instanceof Label ? "Score (Label)" : "Stage";
        return (actor.getName() == null ? unnamed : actor.getName()) + below;
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** Does what GLFW does for a key. */
    private static void type(char letter, boolean down) throws ReflectiveOperationException {
        Object callback = field(Gdx.input, "keyCallback").get(Gdx.input);
        Method invoke = callback.getClass().getMethod("invoke", long.class, int.class, int.class, int.class, int.class);
        invoke.setAccessible(true);
        invoke.invoke(callback, 0L, (int) letter, 0, down ? 1 : 0, 0);
    }

    /** The colour of a point in the last frame, which software OpenGL leaves in the back buffer. */
    private static String shownAt(int x, int y) {
        ByteBuffer pixel = BufferUtils.newByteBuffer(4);
        Gdx.gl.glReadPixels(x, y, 1, 1, GL20.GL_RGBA, GL20.GL_UNSIGNED_BYTE, pixel);
        return "%02x%02x%02x".formatted(pixel.get(0), pixel.get(1), pixel.get(2));
    }
}
