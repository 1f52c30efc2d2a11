package dev.espalier.benchmarks.runtime;

import dev.espalier.benchmarks.harness.SystemClassCopies;
import dev.espalier.ecs.Pool;
import dev.espalier.ecs.View2;
import dev.espalier.ecs.bulk.Parallel;
import dev.espalier.ecs.tracking.Changes;
import java.util.Collections;
import java.util.function.BiConsumer;

/** Espalier with its default storage, iterated by {@code each} unless a variant says otherwise. */
final class ObjectGame extends EspalierGame {
    static final class Position {
        float x;
        float y;

        Position(float x, float y) {
            this.x = x;
            this.y = y;
        }
    }

    static final class Velocity {
        float dx;
        float dy;

        Velocity(float dx, float dy) {
            this.dx = dx;
            this.dy = dy;
        }
    }

    static final class Health {
        int hp = 100;
    }

    static final class Move implements Runnable {
        private final View2<Position, Velocity> movers;

        Move(View2<Position, Velocity> movers) {
            this.movers = movers;
        }

        @Override
        public void run() {
            for (var c = movers.cursor(); c.next(); ) {
                Position p = c.first();
                Velocity v = c.second();
                p.x += v.dx;
                p.y += v.dy;
            }
        }
    }

    static final class Step implements BiConsumer<Position, Velocity> {
        @Override
        public void accept(Position p, Velocity v) {
            p.x += v.dx;
            p.y += v.dy;
        }
    }

    private final View2<Position, Velocity> movers = world.view(Position.class, Velocity.class);

    ObjectGame(int capacity, int count) {
        super(capacity, Position.class, Velocity.class, Health.class);
        addSteps(movers, count);
    }

    @SuppressWarnings("unchecked") // The copies are of Step.
    private void addSteps(View2<Position, Velocity> view, int count) {
        for (BiConsumer<Position, Velocity> step : SystemClassCopies.of(Step.class, BiConsumer.class, count)) {
            systems.add(() -> view.each(step));
        }
    }

    static ObjectGame withCursors(int capacity, int count) {
        ObjectGame game = new ObjectGame(capacity, 0);
        game.systems.addAll(SystemClassCopies.of(Move.class, Runnable.class, count, game.movers));
        return game;
    }

    static ObjectGame tracked(int capacity, int count) {
        ObjectGame game = new ObjectGame(capacity, 0);
        Changes.of(game.world).track(Position.class, Health.class);
        game.addSteps(game.movers.writes(Position.class), count);
        return game;
    }

    static ObjectGame onThreads(int capacity, int count, int threads) {
        ObjectGame game = new ObjectGame(capacity, 0);
        Runnable system = () -> Parallel.each(game.movers, capacity / threads, c -> {
            // The cube root of 1 is 1; it stands for a system that has something to work out.
            c.first().x += (float) Math.cbrt(c.second().dx);
        });
        game.systems.addAll(Collections.nCopies(count, system));
        return game;
    }

    @Override
    void create(int count) {
        for (int i = 0; i < count; i++) {
            handles[i] =
                    world.create(new Position(startX(i), 0), new Velocity(1, 1)).bits();
        }
    }

    @Override
    long sumOfPickedX() {
        Pool<Position> positions = world.pool(Position.class);
        long sum = 0;
        for (long entity : picked) {
            sum += (int) positions.get(entity).x;
        }
        return sum;
    }

    @Override
    void addVelocityToPicked() {
        Pool<Velocity> velocities = world.pool(Velocity.class);
        for (long entity : picked) {
            velocities.add(entity, new Velocity(1, 1));
        }
    }

    @Override
    void addHealthToPicked() {
        Pool<Health> health = world.pool(Health.class);
        for (long entity : picked) {
            health.add(entity, new Health());
        }
    }
}
