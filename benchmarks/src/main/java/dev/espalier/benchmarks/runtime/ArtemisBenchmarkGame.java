package dev.espalier.benchmarks.runtime;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import dev.espalier.benchmarks.harness.SystemClassCopies;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Artemis-odb with int handles, mappers and an archetype. The system has its own loop, which is what Artemis's build
 * plug-in makes of an {@code IteratingSystem}. Changes reach its queries in {@code process}, so that is timed too.
 */
final class ArtemisBenchmarkGame extends BenchmarkGame {
    public static final class Position extends Component {
        float x;
        float y;
    }

    public static final class Velocity extends Component {
        float dx = 1;
        float dy = 1;
    }

    public static final class Health extends Component {
        int hp = 100;
    }

    static final class Move extends BaseEntitySystem {
        Move() {
            super(Aspect.all(Position.class, Velocity.class));
        }

        @Override
        protected void processSystem() {
            ComponentMapper<Position> positions = world.getMapper(Position.class);
            ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
            IntBag entities = subscription.getEntities();
            int[] ids = entities.getData();
            for (int i = 0, size = entities.size(); i < size; i++) {
                Position p = positions.get(ids[i]);
                Velocity v = velocities.get(ids[i]);
                p.x += v.dx;
                p.y += v.dy;
            }
        }
    }

    private final World world;
    private final List<BaseSystem> systems;
    private final Archetype mover;
    private final ComponentMapper<Position> positions;
    private final ComponentMapper<Velocity> velocities;
    private final ComponentMapper<Health> health;
    private List<EntitySubscription> queries = List.of();
    private int[] handles;
    private int[] picked = {};

    ArtemisBenchmarkGame(int capacity, int count) {
        WorldConfiguration configuration = new WorldConfiguration().expectedEntityCount(capacity);
        systems = SystemClassCopies.of(Move.class, BaseSystem.class, count);
        systems.forEach(configuration::setSystem);
        world = new World(configuration);
        // Switched off, so that process only brings the queries up to date.
        systems.forEach(system -> system.setEnabled(false));
        mover = new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
        positions = world.getMapper(Position.class);
        velocities = world.getMapper(Velocity.class);
        health = world.getMapper(Health.class);
        handles = new int[capacity];
    }

    @Override
    void create(int count) {
        for (int i = 0; i < count; i++) {
            int entity = world.create(mover);
            positions.get(entity).x = startX(i);
            handles[i] = entity;
        }
        world.process();
    }

    @Override
    void pick(int[] numbers) {
        picked = Arrays.stream(numbers).map(number -> handles[number]).toArray();
    }

    @Override
    void move() {
        systems.forEach(BaseSystem::process);
    }

    @Override
    long sumOfPickedX() {
        long sum = 0;
        for (int entity : picked) {
            sum += (int) positions.get(entity).x;
        }
        return sum;
    }

    @Override
    void addVelocityToPicked() {
        addToPicked(velocities);
    }

    @Override
    void removeVelocityFromPicked() {
        removeFromPicked(velocities);
    }

    @Override
    void addHealthToPicked() {
        addToPicked(health);
    }

    @Override
    void removeHealthFromPicked() {
        removeFromPicked(health);
    }

    private void addToPicked(ComponentMapper<?> mapper) {
        for (int entity : picked) {
            mapper.create(entity);
        }
        world.process();
    }

    private void removeFromPicked(ComponentMapper<?> mapper) {
        for (int entity : picked) {
            mapper.remove(entity);
        }
        world.process();
    }

    @Override
    @SuppressWarnings("unchecked") // Artemis's varargs of classes.
    void openQueries() {
        queries = Stream.of(
                        Aspect.all(Health.class),
                        Aspect.all(Position.class, Health.class),
                        Aspect.all(Velocity.class, Health.class),
                        Aspect.all(Position.class, Velocity.class, Health.class),
                        Aspect.all(Position.class).exclude(Health.class))
                .map(world.getAspectSubscriptionManager()::get)
                .toList();
    }

    @Override
    int matches() {
        return queries.stream()
                .mapToInt(query -> query.getActiveEntityIds().cardinality())
                .sum();
    }

    @Override
    void destroyPicked() {
        for (int entity : picked) {
            world.delete(entity);
        }
        world.process();
    }

    @Override
    int movers() {
        return ((BaseEntitySystem) systems.get(0)).getEntityIds().size();
    }

    @Override
    void dropHandles() {
        handles = new int[0];
        picked = handles;
    }
}
