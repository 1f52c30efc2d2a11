package dev.espalier.benchmarks.runtime;

import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.EntityCreateContext;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.FamilyDefinition;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.WorldCfgKt;
import com.github.quillraven.fleks.collection.MutableEntityBag;
import dev.espalier.benchmarks.harness.SystemClassCopies;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import kotlin.Unit;

/**
 * Fleks, whose API is inline Kotlin: this is what {@code family.forEach}, {@code entity[Type]}, {@code +=} and {@code
 * -=} expand to, except that a type's holder is looked up once and not for each entity.
 */
final class FleksBenchmarkGame extends BenchmarkGame {
    static final class Position implements Component<Position> {
        static final ComponentType<Position> TYPE = new ComponentType<>() {};
        float x;
        float y;

        @Override
        public ComponentType<Position> type() {
            return TYPE;
        }
    }

    static final class Velocity implements Component<Velocity> {
        static final ComponentType<Velocity> TYPE = new ComponentType<>() {};
        float dx = 1;
        float dy = 1;

        @Override
        public ComponentType<Velocity> type() {
            return TYPE;
        }
    }

    static final class Health implements Component<Health> {
        static final ComponentType<Health> TYPE = new ComponentType<>() {};
        int hp = 100;

        @Override
        public ComponentType<Health> type() {
            return TYPE;
        }
    }

    static final class Move implements Runnable {
        private final Family movers;
        private final ComponentsHolder<Position> positions;
        private final ComponentsHolder<Velocity> velocities;

        Move(Family movers, ComponentsHolder<Position> positions, ComponentsHolder<Velocity> velocities) {
            this.movers = movers;
            this.positions = positions;
            this.velocities = velocities;
        }

        @Override
        public void run() {
            MutableEntityBag entities = movers.getMutableEntities();
            for (int i = 0, size = entities.getSize(); i < size; i++) {
                Entity entity = entities.getValues()[i];
                Position p = positions.get(entity);
                Velocity v = velocities.get(entity);
                p.x += v.dx;
                p.y += v.dy;
            }
        }
    }

    private final World world;
    private final ComponentsHolder<Position> positions;
    private final ComponentsHolder<Velocity> velocities;
    private final ComponentsHolder<Health> health;
    private final Family movers;
    private final List<Runnable> systems;
    private List<Family> queries = List.of();
    private Entity[] handles;
    private Entity[] picked = {};

    FleksBenchmarkGame(int capacity, int count) {
        world = WorldCfgKt.configureWorld(capacity, configuration -> Unit.INSTANCE);
        positions = holder(world, Position.TYPE);
        velocities = holder(world, Velocity.TYPE);
        health = holder(world, Health.TYPE);
        movers = world.family(new FamilyDefinition().all(Position.TYPE, Velocity.TYPE));
        systems = SystemClassCopies.of(Move.class, Runnable.class, count, movers, positions, velocities);
        handles = new Entity[capacity];
    }

    @SuppressWarnings("unchecked") // A type's holder holds that type.
    private static <T extends Component<T>> ComponentsHolder<T> holder(World world, ComponentType<T> type) {
        return (ComponentsHolder<T>) world.getComponentService().wildcardHolder(type);
    }

    private static <T extends Component<T>> Unit add(
            EntityCreateContext context, Entity entity, ComponentsHolder<T> holder, T component) {
        context.getCompMasks().get(entity.getId()).set(component.type().getId());
        holder.set(entity, component);
        return Unit.INSTANCE;
    }

    @Override
    void create(int count) {
        for (int i = 0; i < count; i++) {
            Position position = new Position();
            position.x = startX(i);
            handles[i] = world.entity((context, entity) -> {
                add(context, entity, positions, position);
                return add(context, entity, velocities, new Velocity());
            });
        }
    }

    @Override
    void pick(int[] numbers) {
        picked = Arrays.stream(numbers).mapToObj(number -> handles[number]).toArray(Entity[]::new);
    }

    @Override
    void move() {
        systems.forEach(Runnable::run);
    }

    @Override
    long sumOfPickedX() {
        long sum = 0;
        for (Entity entity : picked) {
            sum += (int) positions.get(entity).x;
        }
        return sum;
    }

    @Override
    void addVelocityToPicked() {
        for (Entity each : picked) {
            world.configure(each, (context, entity) -> add(context, entity, velocities, new Velocity()));
        }
    }

    @Override
    void removeVelocityFromPicked() {
        removeFromPicked(Velocity.TYPE, velocities);
    }

    @Override
    void addHealthToPicked() {
        for (Entity each : picked) {
            world.configure(each, (context, entity) -> add(context, entity, health, new Health()));
        }
    }

    @Override
    void removeHealthFromPicked() {
        removeFromPicked(Health.TYPE, health);
    }

    private void removeFromPicked(ComponentType<?> type, ComponentsHolder<?> holder) {
        for (Entity each : picked) {
            world.configure(each, (context, entity) -> {
                context.getCompMasks().get(entity.getId()).clear(type.getId());
                holder.minusAssign(entity);
                return Unit.INSTANCE;
            });
        }
    }

    @Override
    void openQueries() {
        queries = Stream.of(
                        new FamilyDefinition().all(Health.TYPE),
                        new FamilyDefinition().all(Position.TYPE, Health.TYPE),
                        new FamilyDefinition().all(Velocity.TYPE, Health.TYPE),
                        new FamilyDefinition().all(Position.TYPE, Velocity.TYPE, Health.TYPE),
                        new FamilyDefinition().all(Position.TYPE).none(Health.TYPE))
                .map(definition -> world.family(definition))
                .toList();
    }

    @Override
    int matches() {
        return queries.stream().mapToInt(Family::getNumEntities).sum();
    }

    @Override
    void destroyPicked() {
        for (Entity entity : picked) {
            world.minusAssign(entity);
        }
    }

    @Override
    int movers() {
        return movers.getNumEntities();
    }

    @Override
    void dropHandles() {
        handles = new Entity[0];
        picked = handles;
    }
}
