package dev.espalier.inspector.games.physics;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntityListener;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.ashley.systems.IteratingSystem;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.Fixture;
import com.badlogic.gdx.utils.Pool;
import java.util.List;

/** A {@link PhysicsGame} on a {@code PooledEngine}, whose bodies have their entities as user data. */
public final class AshleyPhysicsLevel implements PhysicsGame.Level {
    public static final class Physics implements Component, Pool.Poolable {
        public Body body;
        public Fixture foot;

        @Override
        public void reset() {
            body = null;
            foot = null;
        }
    }

    public static final class Place implements Component {
        public int number;
        public float x;
        public float y;
    }

    public static final class Follow implements Component {
        public Body target;
    }

    private static final Family PHYSICAL =
            Family.all(Physics.class, Place.class).get();

    private static final class SyncSystem extends IteratingSystem implements EntityListener {
        private final PhysicsGame game;

        SyncSystem(PhysicsGame game) {
            super(PHYSICAL);
            this.game = game;
        }

        @Override
        protected void processEntity(Entity entity, float seconds) {
            Body body = entity.getComponent(Physics.class).body;
            if (game.follows(body)) {
                entity.getComponent(Place.class).x = 32 * body.getPosition().x;
                entity.getComponent(Place.class).y = 32 * body.getPosition().y;
            }
        }

        @Override
        public void entityAdded(Entity entity) {}

        @Override
        public void entityRemoved(Entity entity) {
            Physics physics = entity.getComponent(Physics.class);
            if (physics != null) {
                game.removed(physics.body);
            }
        }
    }

    private final PooledEngine engine = new PooledEngine();

    AshleyPhysicsLevel(PhysicsGame game) {
        SyncSystem system = new SyncSystem(game);
        engine.addSystem(system);
        engine.addEntityListener(PHYSICAL, system);
    }

    @Override
    public void frame() {
        engine.update(1 / 60f);
    }

    @Override
    public Object add(Body body, int number) {
        Physics physics = engine.createComponent(Physics.class);
        physics.body = body;
        Place place = new Place();
        place.number = number;
        Entity entity = engine.createEntity().add(physics).add(place);
        engine.addEntity(entity);
        return entity;
    }

    @Override
    public void follow(Body target) {
        Follow follow = new Follow();
        follow.target = target;
        engine.addEntity(engine.createEntity().add(follow));
    }

    @Override
    public void clear() {
        engine.removeAllEntities();
    }

    @Override
    public void remove(Object entity) {
        engine.removeEntity((Entity) entity);
    }

    @Override
    public List<Object> entities() {
        return List.of((Object[]) engine.getEntitiesFor(PHYSICAL).toArray(Entity.class));
    }

    @Override
    public Body bodyOf(Object entity) {
        return ((Entity) entity).getComponent(Physics.class).body;
    }

    @Override
    public int numberOf(Object entity) {
        return ((Entity) entity).getComponent(Place.class).number;
    }

    @Override
    public Fixture footOf(Object entity) {
        return ((Entity) entity).getComponent(Physics.class).foot;
    }

    @Override
    public void holdFoot(Object entity) {
        ((Entity) entity).getComponent(Physics.class).foot =
                bodyOf(entity).getFixtureList().get(1);
    }
}
