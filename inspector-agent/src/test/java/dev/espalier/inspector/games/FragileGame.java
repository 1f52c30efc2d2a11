package dev.espalier.inspector.games;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.g2d.Animation;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;

/** An Ashley game in a window, whose entity shares objects with the game and is used outside any system. */
public final class FragileGame extends ApplicationAdapter {
    static final class Hero implements Component {
        String readBeforeUpdate = "name";
        String readAfterUpdate = "title";
        Animation<String> animation;
    }

    static final class Follow implements Component {
        OrthographicCamera camera;
        Object listener;
    }

    static final class Rules extends EntitySystem {}

    private final Queue<String> lines = WindowedGames.inputLines();
    private final Engine engine = new Engine();
    private final OrthographicCamera hudCamera = new OrthographicCamera();
    private final Animation<String> walk = new Animation<>(1, "left", "right");
    private final Animation<String> jump = new Animation<>(2, "up");
    private OrthographicCamera camera;
    private SpriteBatch batch;
    private int answers;

    private FragileGame() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        WindowedGames.run(new FragileGame());
    }

    @Override
    public void create() {
        batch = new SpriteBatch();
        run("restart");
    }

    @Override
    public void render() {
        Objects.requireNonNull(hero().readBeforeUpdate);
        engine.update(0);
        batch.begin();
        Objects.requireNonNull(hero().readAfterUpdate);
        batch.end();
        String line = lines.poll();
        if (line != null) {
            System.out.println("answer " + ++answers + ": " + run(line) + ";");
        }
        LockSupport.parkNanos(5_000_000);
    }

    private Hero hero() {
        return engine.getEntities().first().getComponent(Hero.class);
    }

    private String run(String command) {
        switch (command) {
            case "restart" -> restart();
            case "jump" -> hero().animation = jump;
            case "lose camera" -> camera = null;
            case "animations" -> {
                return walk.getFrameDuration() + " " + jump.getFrameDuration() + " " + (hero().animation == walk);
            }
            case "newest" -> {
                Follow follow = engine.getEntities()
                        .get(engine.getEntities().size() - 1)
                        .getComponent(Follow.class);
                return (follow.camera == camera) + " " + (follow.camera == hudCamera) + " "
                        + (follow.listener == engine.getSystem(Rules.class));
            }
            default -> throw new IllegalArgumentException(command);
        }
        return "done";
    }

    /** As in a new run, the camera and the system are other objects. */
    private void restart() {
        engine.removeAllEntities();
        engine.addSystem(new Rules());
        camera = new OrthographicCamera();
        Hero hero = new Hero();
        hero.animation = walk;
        Follow follow = new Follow();
        follow.camera = camera;
        follow.listener = engine.getSystem(Rules.class);
        engine.addEntity(new Entity().add(hero).add(follow));
    }
}
