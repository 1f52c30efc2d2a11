package dev.espalier.benchmarks.runtime;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.utils.ImmutableArray;
import dev.espalier.benchmarks.harness.SystemClassCopies;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Ashley with mappers, and a system with its own indexed loop. */
final class AshleyBenchmarkGame extends BenchmarkGame {
    static final class Position implements Component {
        float x;
        float y;
    }

    static final class Velocity implements Component {
        float dx = 1;
        float dy = 1;
    }

    static final class Health implements Component {
        int hp = 100;
    }

    static final ComponentMapper<Position> POSITIONS = ComponentMapper.getFor(Position.class);
    static final ComponentMapper<Velocity> VELOCITIES = ComponentMapper.getFor(Velocity.class);
    static final Family MOVERS = Family.all(Position.class, Velocity.class).get();

    static final class Move extends EntitySystem {
        // The family is first asked for here, after any churn, which Ashley would take minutes over with it open.
        @Override
        public void update(float delta) {
            ImmutableArray<Entity> entities = getEngine().getEntitiesFor(MOVERS);
            for (int i = 0; i < entities.size(); i++) {
                Entity entity = entities.get(i);
                Position p = POSITIONS.get(entity);
                Velocity v = VELOCITIES.get(entity);
                p.x += v.dx;
                p.y += v.dy;
            }
        }
    }

    private final Engine engine = new Engine();
    private List<ImmutableArray<Entity>> queries = List.of();
    private Entity[] handles;
    private Entity[] picked = {};

    AshleyBenchmarkGame(int capacity, int count) {
        SystemClassCopies.of(Move.class, EntitySystem.class, count).forEach(engine::addSystem);
        handles = new Entity[capacity];
    }

    @Override
    void create(int count) {
        for (int i = 0; i < count; i++) {
            Position position = new Position();
            position.x = startX(i);
            handles[i] = new Entity().add(position).add(new Velocity());
            engine.addEntity(handles[i]);
        }
    }

    @Override
    void pick(int[] numbers) {
        picked = Arrays.stream(numbers).mapToObj(number -> handles[number]).toArray(Entity[]::new);
    }

    @Override
    void move() {
        engine.update(1);
    }

    @Override
    long sumOfPickedX() {
        long sum = 0;
        for (Entity entity : picked) {
            sum += (int) POSITIONS.get(entity).x;
        }
        return sum;
    }

    @Override
    void addVelocityToPicked() {
        for (Entity entity : picked) {
            entity.add(new Velocity());
        }
    }

    @Override
    void removeVelocityFromPicked() {
        for (Entity entity : picked) {
            entity.remove(Velocity.class);
        }
    }

    @Override
    void addHealthToPicked() {
        for (Entity entity : picked) {
            entity.add(new Health());
        }
    }

    @Override
    void removeHealthFromPicked() {
        for (Entity entity : picked) {
            entity.remove(Health.class);
        }
    }

    @Override
    void openQueries() {
        queries = Stream.of(
                        Family.all(Health.class).get(),
                        Family.all(Position.class, Health.class).get(),
                        Family.all(Velocity.class, Health.class).get(),
                        Family.all(Position.class, Velocity.class, Health.class).get(),
                        Family.all(Position.class).exclude(Health.class).get())
                .map(engine::getEntitiesFor)
                .toList();
    }

    @Override
    int matches() {
        return queries.stream().mapToInt(ImmutableArray::size).sum();
    }

    @Override
    void destroyPicked() {
        for (Entity entity : picked) {
            engine.removeEntity(entity);
        }
    }

    @Override
    int movers() {
        return engine.getEntitiesFor(MOVERS).size();
    }

    @Override
    void dropHandles() {
        handles = new Entity[0];
        picked = handles;
    }
}
