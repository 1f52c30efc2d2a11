package dev.espalier.inspector.games;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.backends.headless.HeadlessApplicationConfiguration;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.CircleShape;
import com.badlogic.gdx.physics.box2d.Contact;
import com.badlogic.gdx.physics.box2d.ContactImpulse;
import com.badlogic.gdx.physics.box2d.ContactListener;
import com.badlogic.gdx.physics.box2d.Manifold;
import com.badlogic.gdx.physics.box2d.World;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A headless libGDX game with no ECS, whose contact listener throws when the ball lands. Each line of input is a command. */
public final class ContactGame extends ApplicationAdapter implements ContactListener {
    private final Queue<String> lines = new ConcurrentLinkedQueue<>();
    private World physics;
    private Body ball;
    private boolean fragile;
    private int answers;

    private ContactGame() {}

    public static void main(String[] args) {
        ContactGame game = new ContactGame();
        HeadlessApplicationConfiguration configuration = new HeadlessApplicationConfiguration();
        configuration.updatesPerSecond = 200;
        var unused = new HeadlessApplication(game, configuration);
        Thread input = new Thread(() -> new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(game.lines::add));
        input.setDaemon(true);
        input.start();
    }

    @Override
    public void create() {
        physics = new World(new Vector2(), false);
        physics.setContactListener(this);
        addBody(BodyDef.BodyType.StaticBody, 0);
        ball = addBody(BodyDef.BodyType.DynamicBody, 9);
    }

    private Body addBody(BodyDef.BodyType type, float y) {
        BodyDef definition = new BodyDef();
        definition.type = type;
        definition.position.y = y;
        CircleShape shape = new CircleShape();
        shape.setRadius(1);
        Body body = physics.createBody(definition);
        body.createFixture(shape, 1);
        shape.dispose();
        return body;
    }

    @Override
    public void render() {
        physics.step(1 / 60f, 2, 2);
        String line = lines.poll();
        if (line != null) {
            System.out.println("answer " + ++answers + ": " + run(line) + ";");
        }
    }

    private String run(String command) {
        switch (command) {
            case "drop" -> {
                fragile = true;
                ball.setTransform(0, 1, 0);
            }
            case "lift" -> ball.setTransform(0, 9, 0);
            case "post" ->
                Gdx.app.postRunnable(() -> {
                    throw new IllegalStateException("in a posted task");
                });
            case "exit" -> Gdx.app.exit();
            default -> throw new IllegalArgumentException(command);
        }
        return "locked " + physics.isLocked();
    }

    @Override
    public void beginContact(Contact contact) {
        if (fragile) {
            fragile = false;
            throw new IllegalStateException("the ball broke");
        }
    }

    @Override
    public void endContact(Contact contact) {}

    @Override
    public void preSolve(Contact contact, Manifold before) {}

    @Override
    public void postSolve(Contact contact, ContactImpulse impulse) {}
}
