package dev.espalier.inspector.games.physics;

import com.badlogic.gdx.physics.box2d.Body;
import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.EachFrame;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.FamilyDefinition;
import com.github.quillraven.fleks.IntervalSystem;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.WorldCfgKt;
import java.util.List;
import kotlin.Unit;

/** A {@link PhysicsGame} on Fleks, where a component's own hook frees its body. */
public final class FleksPhysicsLevel implements PhysicsGame.Level {
    public static final class Physics implements Component<Physics> {
        static final ComponentType<Physics> TYPE = new ComponentType<>() {};

        public Body body;

        @Override
        public ComponentType<Physics> type() {
            return TYPE;
        }

        @Override
        public void onRemove(World world, Entity entity) {
            game.removed(body);
        }
    }

    public static final class Place implements Component<Place> {
        static final ComponentType<Place> TYPE = new ComponentType<>() {};

        public int number;
        public float x;
        public float y;

        @Override
        public ComponentType<Place> type() {
            return TYPE;
        }
    }

    public static final class Follow implements Component<Follow> {
        static final ComponentType<Follow> TYPE = new ComponentType<>() {};

        public Body target;

        @Override
        public ComponentType<Follow> type() {
            return TYPE;
        }
    }

    private final class SyncSystem extends IntervalSystem {
        SyncSystem() {
            super(EachFrame.INSTANCE, true, world);
        }

        @Override
        public void onTick() {
            for (Object entity : entities()) {
                Body body = bodyOf(entity);
                if (game.follows(body)) {
                    placeOf(entity).x = 32 * body.getPosition().x;
                    placeOf(entity).y = 32 * body.getPosition().y;
                }
            }
        }
    }

    private static PhysicsGame game;

    private final World world = WorldCfgKt.configureWorld(8, configuration -> Unit.INSTANCE);
    private final Family physical = world.family(new FamilyDefinition().all(Physics.TYPE, Place.TYPE));

    @SuppressWarnings("StaticAssignmentInConstructor") // A component's hook has no other way to the one game.
    FleksPhysicsLevel(PhysicsGame game) {
        FleksPhysicsLevel.game = game;
        world.add(new SyncSystem());
    }

    @Override
    public void frame() {
        world.update(1 / 60f);
    }

    @Override
    public Object add(Body body, int number) {
        Physics physics = new Physics();
        physics.body = body;
        Place place = new Place();
        place.number = number;
        return create(List.of(physics, place));
    }

    @Override
    public void follow(Body target) {
        Follow follow = new Follow();
        follow.target = target;
        create(List.of(follow));
    }

    private Entity create(List<Component<?>> components) {
        return world.entity((context, entity) -> {
            context.plusAssign(entity, components);
            return Unit.INSTANCE;
        });
    }

    @Override
    public void clear() {
        world.removeAll(false);
    }

    @Override
    public void remove(Object entity) {
        world.minusAssign((Entity) entity);
    }

    @Override
    public List<Object> entities() {
        return physical.map(entity -> entity);
    }

    @Override
    public Body bodyOf(Object entity) {
        return ((Physics)
                        world.getComponentService().wildcardHolder(Physics.TYPE).get((Entity) entity))
                .body;
    }

    @Override
    public int numberOf(Object entity) {
        return placeOf(entity).number;
    }

    private Place placeOf(Object entity) {
        return (Place) world.getComponentService().wildcardHolder(Place.TYPE).get((Entity) entity);
    }
}
