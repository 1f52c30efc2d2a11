package dev.espalier.inspector.games.physics;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.systems.IteratingSystem;
import com.artemis.utils.IntBag;
import com.badlogic.gdx.physics.box2d.Body;
import java.util.List;
import java.util.stream.IntStream;

/** A {@link PhysicsGame} on Artemis-odb, whose bodies have their entities' ids as user data. */
public final class ArtemisPhysicsLevel implements PhysicsGame.Level {
    public static final class Physics extends PooledComponent {
        public Body body;

        @Override
        protected void reset() {
            body = null;
        }
    }

    public static final class Place extends Component {
        public int number;
        public float x;
        public float y;
    }

    public static final class Follow extends Component {
        public Body target;
    }

    private static final class SyncSystem extends IteratingSystem {
        private final PhysicsGame game;

        SyncSystem(PhysicsGame game) {
            super(Aspect.all(Physics.class, Place.class));
            this.game = game;
        }

        @Override
        protected void process(int entity) {
            Body body = world.getMapper(Physics.class).get(entity).body;
            if (game.follows(body)) {
                world.getMapper(Place.class).get(entity).x = 32 * body.getPosition().x;
                world.getMapper(Place.class).get(entity).y = 32 * body.getPosition().y;
            }
        }

        @Override
        protected void removed(int entity) {
            Physics physics = world.getMapper(Physics.class).get(entity);
            if (physics != null) {
                game.removed(physics.body);
            }
        }
    }

    private final World world;

    ArtemisPhysicsLevel(PhysicsGame game) {
        world = new World(new WorldConfiguration().setSystem(new SyncSystem(game)));
    }

    @Override
    public void frame() {
        world.process();
    }

    @Override
    public Object add(Body body, int number) {
        int entity = world.create();
        world.getMapper(Physics.class).create(entity).body = body;
        world.getMapper(Place.class).create(entity).number = number;
        return entity;
    }

    @Override
    public void follow(Body target) {
        world.getMapper(Follow.class).create(world.create()).target = target;
    }

    @Override
    public void clear() {
        with(Aspect.one(Place.class, Follow.class)).forEach(entity -> world.delete((int) entity));
        world.process();
    }

    @Override
    public void remove(Object entity) {
        world.delete((int) entity);
        world.process();
    }

    @Override
    public List<Object> entities() {
        return with(Aspect.all(Physics.class, Place.class));
    }

    private List<Object> with(Aspect.Builder aspect) {
        IntBag ids = world.getAspectSubscriptionManager().get(aspect).getEntities();
        return IntStream.range(0, ids.size()).<Object>mapToObj(ids::get).toList();
    }

    @Override
    public Body bodyOf(Object entity) {
        return world.getMapper(Physics.class).get((int) entity).body;
    }

    @Override
    public int numberOf(Object entity) {
        return world.getMapper(Place.class).get((int) entity).number;
    }
}
