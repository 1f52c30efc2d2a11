package dev.espalier.benchmarks.runtime;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.View;
import dev.espalier.ecs.World;
import dev.espalier.ecs.bulk.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What our two kinds of storage share. */
abstract class EspalierGame extends BenchmarkGame {
    final World world;
    final List<Runnable> systems = new ArrayList<>();
    long[] handles;
    long[] picked = {};
    private List<Entity> pickedEntities = List.of();
    private final Class<?> position;
    private final Class<?> velocity;
    private final Class<?> health;
    private List<View<?, ?>> queries = List.of();

    EspalierGame(int capacity, Class<?> position, Class<?> velocity, Class<?> health) {
        world = World.builder().capacity(capacity).build();
        handles = new long[capacity];
        this.position = position;
        this.velocity = velocity;
        this.health = health;
    }

    @Override
    final void pick(int[] numbers) {
        picked = Arrays.stream(numbers).mapToLong(number -> handles[number]).toArray();
        pickedEntities =
                new ArrayList<>(Arrays.stream(picked).mapToObj(Entity::of).toList());
    }

    @Override
    final void move() {
        for (int i = 0; i < systems.size(); i++) {
            systems.get(i).run();
        }
    }

    @Override
    final void removeVelocityFromPicked() {
        removeFromPicked(velocity);
    }

    @Override
    final void removeHealthFromPicked() {
        removeFromPicked(health);
    }

    final void removeFromPicked(Class<?> type) {
        var pool = world.pool(type);
        for (long entity : picked) {
            pool.remove(entity);
        }
    }

    @Override
    final void openQueries() {
        queries = List.of(
                world.view(health),
                world.view(position, health),
                world.view(velocity, health),
                world.view(position, velocity, health),
                world.view(position).where(Filter.none(health)));
    }

    @Override
    final int matches() {
        return queries.stream().mapToInt(View::count).sum();
    }

    @Override
    final void destroyPicked() {
        world.destroyAll(pickedEntities);
    }

    final void destroyPickedOneByOne() {
        for (Entity entity : pickedEntities) {
            world.destroy(entity);
        }
    }

    final void destroyInABatch() {
        Batch.of(world.view(position)).destroy();
    }

    @Override
    final int movers() {
        return world.view(position, velocity).count();
    }

    @Override
    final void dropHandles() {
        handles = new long[0];
        picked = handles;
        pickedEntities = List.of();
    }
}
