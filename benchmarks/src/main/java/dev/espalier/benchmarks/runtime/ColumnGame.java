package dev.espalier.benchmarks.runtime;

import dev.espalier.benchmarks.harness.SystemClassCopies;
import dev.espalier.ecs.Pool;
import dev.espalier.ecs.bulk.Block;
import dev.espalier.ecs.bulk.Blocks;
import dev.espalier.ecs.bulk.Column;
import dev.espalier.ecs.bulk.Parallel;
import dev.espalier.ecs.bulk.Storage;
import java.util.Collections;
import java.util.function.Consumer;

/** Espalier with records in columns, iterated by block. */
final class ColumnGame extends EspalierGame {
    record Position(float x, float y) {}

    record Velocity(float dx, float dy) {}

    record Health(int hp) {}

    static final class Move implements Consumer<Block> {
        private final Column<float[]> x;
        private final Column<float[]> y;
        private final Column<float[]> dx;
        private final Column<float[]> dy;

        Move(Storage storage) {
            x = storage.column(Position.class, "x", float[].class);
            y = storage.column(Position.class, "y", float[].class);
            dx = storage.column(Velocity.class, "dx", float[].class);
            dy = storage.column(Velocity.class, "dy", float[].class);
        }

        @Override
        public void accept(Block block) {
            float[] xs = x.in(block);
            float[] ys = y.in(block);
            float[] dxs = dx.in(block);
            float[] dys = dy.in(block);
            for (int i = 0; i < block.size(); i++) {
                int at = block.offset(i);
                xs[at] += dxs[at];
                ys[at] += dys[at];
            }
        }
    }

    private final Storage storage = Storage.of(world)
            .useColumns(Position.class)
            .useColumns(Velocity.class)
            .useColumns(Health.class);
    private final Column<float[]> x = storage.column(Position.class, "x", float[].class);

    @SuppressWarnings("unchecked") // The copies are of Move.
    ColumnGame(int capacity, int count) {
        super(capacity, Position.class, Velocity.class, Health.class);
        for (Consumer<Block> move : SystemClassCopies.of(Move.class, Consumer.class, count, storage)) {
            Blocks blocks = Blocks.of(world.view(Position.class, Velocity.class));
            systems.add(() -> blocks.each(move));
        }
    }

    static ColumnGame onTwoThreads(int capacity, int count) {
        ColumnGame game = new ColumnGame(capacity, 0);
        var movers = game.world.view(Position.class, Velocity.class);
        Move move = new Move(game.storage);
        game.systems.addAll(Collections.nCopies(count, () -> Parallel.eachBlock(movers, capacity / 2, move)));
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
        long sum = 0;
        for (long entity : picked) {
            sum += (int) x.of(entity)[Column.offset(entity)];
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
            health.add(entity, new Health(100));
        }
    }
}
