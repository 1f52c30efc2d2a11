package dev.espalier.inspector.games.physics;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.ChainShape;
import com.badlogic.gdx.physics.box2d.CircleShape;
import com.badlogic.gdx.physics.box2d.Contact;
import com.badlogic.gdx.physics.box2d.EdgeShape;
import com.badlogic.gdx.physics.box2d.Fixture;
import com.badlogic.gdx.physics.box2d.Joint;
import com.badlogic.gdx.physics.box2d.JointDef;
import com.badlogic.gdx.physics.box2d.MassData;
import com.badlogic.gdx.physics.box2d.PolygonShape;
import com.badlogic.gdx.physics.box2d.Shape;
import com.badlogic.gdx.physics.box2d.World;
import com.badlogic.gdx.physics.box2d.joints.MouseJointDef;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.GdxNativesLoader;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;

/**
 * A game with real Box2D bodies, on the engine that its argument names. It runs each line of its input between two
 * frames, and answers with what it sees itself. Time stands still until it is told to {@code run}.
 */
public final class PhysicsGame {
    /** What the game needs of an engine. An entity is the object that its bodies have as user data. */
    interface Level {
        void frame();

        /** Adds an entity whose {@code Physics} has this body and whose {@code Place} has this number. */
        Object add(Body body, int number);

        /** Adds an entity that only refers to a body. */
        void follow(Body target);

        void remove(Object entity);

        void clear();

        List<Object> entities();

        Body bodyOf(Object entity);

        int numberOf(Object entity);

        /** The fixture that the entity's component holds beside its body, or null. */
        default Fixture footOf(Object entity) {
            return null;
        }

        default void holdFoot(Object entity) {}
    }

    private static final int QUEUE_FRAMES = 3;

    private final Queue<String> lines = new ConcurrentLinkedQueue<>();
    private final Map<Body, Integer> queued = new LinkedHashMap<>();
    private final Set<Body> freed = Collections.newSetFromMap(new IdentityHashMap<>());
    private final String engine;
    private World physics;
    private Level level;
    private String onRemoval = "destroy";
    private float seconds;
    private boolean disposed;
    private int answers;
    private Vector2 scratch;
    private Executor stepper = Runnable::run;
    private Runnable inStep = () -> {};

    private PhysicsGame(String engine) {
        this.engine = engine;
    }

    public static void main(String[] args) {
        GdxNativesLoader.load();
        PhysicsGame game = new PhysicsGame(args[0]);
        game.physics = new World(new Vector2(), true);
        game.level = switch (game.engine) {
            case "ashley" -> new AshleyPhysicsLevel(game);
            case "artemis" -> new ArtemisPhysicsLevel(game);
            case "fleks" -> new FleksPhysicsLevel(game);
            default -> new EspalierPhysicsLevel(game);
        };
        Thread input = new Thread(() -> new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(game.lines::add));
        input.start();
        while (input.isAlive()) {
            game.level.frame();
            game.step();
            game.answerNext();
            LockSupport.parkNanos(300_000);
        }
    }

    private void answerNext() {
        String line = lines.poll();
        if (line != null) {
            String answer = run(line.split(" ", -1));
            System.out.println("answer " + ++answers + ": " + answer + ";");
        }
    }

    private void step() {
        if (!disposed) {
            queued.replaceAll((body, frames) -> frames - 1);
            queued.entrySet().removeIf(entry -> {
                if (entry.getValue() == 0) {
                    physics.destroyBody(entry.getKey());
                }
                return entry.getValue() == 0;
            });
            CompletableFuture.runAsync(() -> physics.step(seconds, 6, 2), stepper)
                    .join();
        }
    }

    /** Whether the game's system reads a body's position, which would overwrite the vector that it last got. */
    boolean follows(Body body) {
        return isUsable(body) && scratch == null;
    }

    private boolean isUsable(Body body) {
        return !disposed && !freed.contains(body);
    }

    /** The engine's listener has heard that a body's component is going. */
    void removed(Body body) {
        if (isUsable(body) && onRemoval.equals("destroy")) {
            physics.destroyBody(body);
        } else if (isUsable(body) && onRemoval.equals("queue")) {
            queued.put(body, QUEUE_FRAMES);
        }
    }

    private String run(String[] words) {
        String last = words[words.length - 1];
        switch (words[0]) {
            case "reset" -> reset(last);
            case "spawn" -> spawn(Integer.parseInt(last));
            case "kill" -> entities(last).forEach(this::kill);
            case "free" -> {
                physics.destroyBody(body(last));
                freed.add(body(last));
            }
            case "follow" -> level.follow(body(last));
            case "foot" -> level.holdFoot(entities(last).get(0));
            case "join" -> join(words[1], body(words[2]), body(last));
            case "run" -> seconds = 1 / 60f;
            case "dispose" -> {
                physics.dispose();
                disposed = true;
            }
            case "thread" -> stepper = step -> new Thread(step).start();
            case "serve" -> ((EspalierPhysicsLevel) level).serve();
            case "sleep" -> body(last).setAwake(false);
            case "scratch" -> scratch = body(last).getPosition().set(77, 88);
            case "lock" -> lock();
            case "unlock" -> inStep = () -> {};
            default -> {
                return fact(words[0], last);
            }
        }
        return "done";
    }

    private String fact(String name, String argument) {
        return switch (name) {
            case "census" -> census();
            case "save" -> ((EspalierPhysicsLevel) level).savedBodies() + " bodies";
            case "joints" -> joints();
            case "bodies" -> Integer.toString(physics.getBodyCount());
            case "scratched" -> scratch.toString();
            case "awake" -> Boolean.toString(body(argument).isAwake());
            case "identity" -> Integer.toString(System.identityHashCode(body(argument)));
            case "touching" -> {
                int count = 0;
                for (Contact contact : physics.getContactList()) {
                    count += contact.isTouching() ? 1 : 0;
                }
                yield Integer.toString(count);
            }
            default -> throw new IllegalArgumentException(name);
        };
    }

    private void reset(String removal) {
        onRemoval = "leave";
        level.clear();
        scratch = null;
        if (!disposed) {
            physics.dispose();
        }
        physics = new World(new Vector2(), true);
        disposed = false;
        queued.clear();
        freed.clear();
        seconds = 0;
        onRemoval = removal;
        Body wall = physics.createBody(new BodyDef());
        ChainShape ring = new ChainShape();
        ring.createLoop(new float[] {-50, -50, 50, -50, 50, 50, -50, 50});
        attach(wall, ring, 0);
        wall.setUserData("wall");
        List.of(1, 2, 3).forEach(this::spawn);
    }

    /** Every body has a ball and a thin sensor. One in three also has the other shapes, and a mass of its own. */
    private void spawn(int number) {
        BodyDef definition = new BodyDef();
        definition.type = BodyDef.BodyType.DynamicBody;
        definition.position.set(10 * number % 47, number);
        Body body = physics.createBody(definition);
        CircleShape ball = new CircleShape();
        ball.setRadius(1);
        Fixture first = attach(body, ball, 2);
        PolygonShape sensor = new PolygonShape();
        sensor.setAsBox(0.5f, 0.0078125f, new Vector2(0, -1), 0);
        attach(body, sensor, 0).setSensor(true);
        body.getFixtureList().get(1).setUserData("foot");
        if (number % 3 == 0) {
            PolygonShape wedge = new PolygonShape();
            wedge.set(new float[] {0, 0, 2, 0, 0, 1});
            attach(body, wedge, 1);
            EdgeShape edge = new EdgeShape();
            edge.set(0, 2, 1, 2);
            attach(body, edge, 0);
            ChainShape chain = new ChainShape();
            chain.createLoop(new float[] {0, 3, 1, 3, 1, 4});
            attach(body, chain, 0);
            MassData mass = new MassData();
            mass.mass = 40;
            mass.I = 8;
            body.setMassData(mass);
        }
        Object entity = level.add(body, number);
        body.setUserData(entity);
        first.setUserData(entity);
    }

    private static Fixture attach(Body body, Shape shape, float density) {
        Fixture fixture = body.createFixture(shape, density);
        shape.dispose();
        return fixture;
    }

    private void kill(Object entity) {
        String usual = onRemoval;
        onRemoval = "destroy";
        level.remove(entity);
        onRemoval = usual;
    }

    /** Gives every number of the definition a value of its own, so that a mix-up shows. */
    private void join(String kind, Body first, Body second) {
        try {
            JointDef definition = Class.forName(MouseJointDef.class.getPackageName() + "." + kind + "JointDef")
                    .asSubclass(JointDef.class)
                    .getConstructor()
                    .newInstance();
            float next = 0.125f;
            for (Field field : definition.getClass().getDeclaredFields()) {
                next += 0.0625f;
                if (field.getType() == float.class && !Modifier.isStatic(field.getModifiers())) {
                    field.setFloat(definition, next);
                } else if (field.getType() == boolean.class) {
                    field.setBoolean(definition, true);
                } else if (field.getType() == Vector2.class) {
                    ((Vector2) field.get(definition)).set(field.getName().contains("Axis") ? 0 : next, 1);
                }
            }
            definition.bodyA = first;
            definition.bodyB = second;
            physics.createJoint(definition).setUserData(kind);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Runs the engine's frames from inside a step, until the next line of input. */
    private void lock() {
        body("2").setTransform(body("1").getPosition(), 0);
        inStep = () -> {
            while (lines.isEmpty()) {
                level.frame();
                LockSupport.parkNanos(300_000);
            }
        };
        physics.setContactFilter((a, b) -> {
            if (physics.isLocked()) {
                System.out.println("locked");
                inStep.run();
            }
            return true;
        });
        seconds = 1 / 60f;
    }

    private List<Object> entities(String number) {
        return level.entities().stream()
                .filter(entity -> level.numberOf(entity) == Integer.parseInt(number))
                .toList();
    }

    private Body body(String number) {
        return level.bodyOf(entities(number).get(0));
    }

    /** Each entity's body, such as {@code 1@10,1}, with a word for whatever is wrong with it, and then any ghosts. */
    private String census() {
        Array<Body> all = new Array<>();
        physics.getBodies(all);
        List<String> found = new ArrayList<>();
        for (Object entity : level.entities()) {
            Body body = level.bodyOf(entity);
            if (!all.removeValue(body, true)) {
                found.add(level.numberOf(entity) + " freed");
                continue;
            }
            Fixture foot = level.footOf(entity);
            boolean linked = entity.equals(body.getUserData())
                    && (foot == null || body.getFixtureList().indexOf(foot, true) == 1);
            for (Fixture fixture : body.getFixtureList()) {
                Object data = fixture.getUserData();
                linked &= data == null || data instanceof String || data.equals(entity);
            }
            found.add(String.format(
                    Locale.ROOT,
                    "%d@%.0f,%.0f%s%s",
                    level.numberOf(entity),
                    body.getPosition().x,
                    body.getPosition().y,
                    linked ? "" : " unlinked",
                    body.isActive() ? "" : " inactive"));
        }
        Collections.sort(found);
        all.forEach(body ->
                found.addAll(body.isActive() && !"wall".equals(body.getUserData()) ? List.of("ghost") : List.of()));
        return String.join(" ", found);
    }

    /** Each active joint, with the numbers of its bodies and all that its getters say. */
    private String joints() {
        Array<Joint> all = new Array<>();
        physics.getJoints(all);
        List<String> found = new ArrayList<>();
        for (Joint joint : all) {
            if (joint.isActive()) {
                found.add(joint.getUserData() + " "
                        + level.numberOf(joint.getBodyA().getUserData()) + "-"
                        + level.numberOf(joint.getBodyB().getUserData())
                        + Arrays.stream(joint.getClass().getDeclaredMethods())
                                .filter(method ->
                                        Modifier.isPublic(method.getModifiers()) && method.getParameterCount() == 0)
                                .map(method -> method.getName() + "=" + invoke(method, joint))
                                .sorted()
                                .toList());
            }
        }
        Collections.sort(found);
        return String.join(" ", found);
    }

    private static Object invoke(Method method, Joint joint) {
        try {
            return method.invoke(joint);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
