package dev.espalier.inspector.games.physics;

import com.badlogic.gdx.physics.box2d.Body;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.SaveOptions;
import dev.espalier.ecs.hooks.Hooks;
import dev.espalier.inspector.Inspector;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A {@link PhysicsGame} on Espalier, whose component for a body is a record. */
public final class EspalierPhysicsLevel implements PhysicsGame.Level {
    public record Physics(Body body, float speed) {}

    public static final class Place {
        public int number;
        public float x;
        public float y;
    }

    public record Follow(Body target) {}

    private record Update() {}

    private final World world = new World();

    EspalierPhysicsLevel(PhysicsGame game) {
        world.systems().add("SyncSystem", Update.class, update -> {
            for (Object entity : entities()) {
                Body body = bodyOf(entity);
                if (game.follows(body)) {
                    world.get((Entity) entity, Place.class).x = 32 * body.getPosition().x;
                    world.get((Entity) entity, Place.class).y = 32 * body.getPosition().y;
                }
            }
        });
        Hooks.of(world).onRemove(Physics.class, (entity, physics, reason) -> game.removed(physics.body()));
    }

    void serve() {
        Inspector.attach(world, Inspector.Options.defaults().timeout(Duration.ofMinutes(1)));
    }

    /** How many bodies a save that the game makes itself has. */
    int savedBodies() {
        ByteArrayOutputStream scene = new ByteArrayOutputStream();
        Archives.snapshot(world, SaveOptions.defaults()).writeTo(scene, ArchiveFormat.SCENE);
        return scene.toString(StandardCharsets.UTF_8).split("\"type\": \"DynamicBody\"", -1).length - 1;
    }

    @Override
    public void frame() {
        world.dispatch(new Update());
        world.tick();
    }

    @Override
    public Object add(Body body, int number) {
        Place place = new Place();
        place.number = number;
        return world.create(new Physics(body, 1), place);
    }

    @Override
    public void follow(Body target) {
        world.create(new Follow(target));
    }

    @Override
    public void clear() {
        Stream.of(Place.class, Follow.class)
                .flatMap(type -> with(type).stream())
                .forEach(this::remove);
    }

    @Override
    public void remove(Object entity) {
        world.destroy((Entity) entity);
    }

    @Override
    public List<Object> entities() {
        return with(Physics.class);
    }

    private List<Object> with(Class<?> type) {
        List<Object> found = new ArrayList<>();
        world.each(type, (entity, component) -> found.add(entity));
        return found;
    }

    @Override
    public Body bodyOf(Object entity) {
        return world.get((Entity) entity, Physics.class).body();
    }

    @Override
    public int numberOf(Object entity) {
        return world.get((Entity) entity, Place.class).number;
    }
}
