package dev.espalier.benchmarks.runtime;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.espalier.benchmarks.harness.SystemClassCopies;
import java.util.Arrays;
import java.util.List;

/** Dominion with prepared compositions and modifiers, and the queries that leave the entity out. */
final class DominionBenchmarkGame extends BenchmarkGame {
    static {
        System.setProperty("dominion.show-banner", "false");
        System.setProperty("dominion.logging-level", "ERROR");
    }

    static final class Position {
        float x;
        float y;
    }

    static final class Velocity {
        float dx = 1;
        float dy = 1;
    }

    static final class Health {
        int hp = 100;
    }

    static final class Move implements Runnable {
        private final Dominion dominion;

        Move(Dominion dominion) {
            this.dominion = dominion;
        }

        @Override
        public void run() {
            for (var found : dominion.findCompositionsWith(Position.class, Velocity.class)) {
                Position p = found.comp1();
                Velocity v = found.comp2();
                p.x += v.dx;
                p.y += v.dy;
            }
        }
    }

    private final Dominion dominion = Dominion.create();
    private final Composition composition = dominion.composition();
    private final List<Runnable> systems;
    private Entity[] handles;
    private Entity[] picked = {};

    DominionBenchmarkGame(int capacity, int count) {
        systems = SystemClassCopies.of(Move.class, Runnable.class, count, dominion);
        handles = new Entity[capacity];
    }

    @Override
    void create(int count) {
        var mover = composition.of(Position.class, Velocity.class);
        for (int i = 0; i < count; i++) {
            Position position = new Position();
            position.x = startX(i);
            handles[i] = dominion.createPreparedEntity(mover.withValue(position, new Velocity()));
        }
    }

    // Dominion's queries find nothing more in an archetype that was once emptied from many chunks.
    @Override
    void createStill(int count) {
        for (int i = 0; i < count; i++) {
            Position position = new Position();
            position.x = startX(i);
            handles[i] = dominion.createEntity(position);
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
            sum += (int) entity.get(Position.class).x;
        }
        return sum;
    }

    @Override
    void addVelocityToPicked() {
        var adding = composition.byAdding1AndRemoving(Velocity.class);
        for (Entity entity : picked) {
            dominion.modifyEntity(adding.withValue(entity, new Velocity()));
        }
    }

    @Override
    void removeVelocityFromPicked() {
        removeFromPicked(Velocity.class);
    }

    @Override
    void addHealthToPicked() {
        var adding = composition.byAdding1AndRemoving(Health.class);
        for (Entity entity : picked) {
            dominion.modifyEntity(adding.withValue(entity, new Health()));
        }
    }

    @Override
    void removeHealthFromPicked() {
        removeFromPicked(Health.class);
    }

    private void removeFromPicked(Class<?> type) {
        var removing = composition.byRemoving(type);
        for (Entity entity : picked) {
            dominion.modifyEntity(removing.withValue(entity));
        }
    }

    // A query is a walk over archetypes, so there is nothing to keep.
    @Override
    void openQueries() {}

    @Override
    int matches() {
        return size(dominion.findEntitiesWith(Health.class))
                + size(dominion.findEntitiesWith(Position.class, Health.class))
                + size(dominion.findEntitiesWith(Velocity.class, Health.class))
                + size(dominion.findEntitiesWith(Position.class, Velocity.class, Health.class))
                + size(dominion.findEntitiesWith(Position.class).without(Health.class));
    }

    private static int size(Results<?> results) {
        return (int) results.stream().count();
    }

    @Override
    void destroyPicked() {
        for (Entity entity : picked) {
            dominion.deleteEntity(entity);
        }
    }

    @Override
    int movers() {
        return size(dominion.findEntitiesWith(Position.class, Velocity.class));
    }

    @Override
    void dropHandles() {
        handles = new Entity[0];
        picked = handles;
    }

    @Override
    void close() {
        dominion.close();
    }
}
