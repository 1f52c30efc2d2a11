package dev.espalier.benchmarks.runtime;

import static dev.espalier.benchmarks.harness.TimedWorkload.expect;

import com.sun.management.ThreadMXBean;
import dev.espalier.benchmarks.harness.TimedWorkload;
import dev.espalier.ecs.Pool;
import dev.espalier.ecs.bulk.Batch;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The work of each row, the same for every library. */
final class RuntimeWorkloads {
    private static final int CHURN_ROUNDS = 3;

    private RuntimeWorkloads() {}

    /** Runs the systems over a world in which every entity, or a random tenth, has a velocity. */
    static TimedWorkload iterate(BenchmarkGame.Maker maker, int size, int systems, boolean tenth) {
        BenchmarkGame game = maker.make(size, systems);
        if (!tenth) {
            game.create(size);
        } else {
            game.createStill(size);
            game.pick(new int[0]);
            for (int round = 0; round < CHURN_ROUNDS; round++) {
                game.removeVelocityFromPicked();
                game.pick(shuffled(size, size / 10, round));
                game.addVelocityToPicked();
            }
        }
        long movers = tenth ? size / 10 : size;
        return new TimedWorkload() {
            private long passes;

            @Override
            public void run() {
                game.move();
                passes += systems;
            }

            @Override
            public void check() {
                game.pick(inOrder(size));
                expect("the sum of x", sumOfStartX(size) + passes * movers, game.sumOfPickedX());
            }
        };
    }

    /** The same sums over four bare arrays. */
    static TimedWorkload rawLoop(int size) {
        float[] xs = new float[size];
        float[] ys = new float[size];
        float[] dxs = new float[size];
        float[] dys = new float[size];
        Arrays.fill(dxs, 1);
        Arrays.fill(dys, 1);
        return new TimedWorkload() {
            private long passes;

            @Override
            public void run() {
                for (int i = 0; i < xs.length; i++) {
                    xs[i] += dxs[i];
                    ys[i] += dys[i];
                }
                passes++;
            }

            @Override
            public void check() {
                expect(
                        "the sum of x",
                        passes * size,
                        IntStream.range(0, size).mapToLong(i -> (long) xs[i]).sum());
            }
        };
    }

    /** Fills a new world. */
    static TimedWorkload create(BenchmarkGame.Maker maker, int size) {
        return new TimedWorkload() {
            private BenchmarkGame game = maker.make(size, 1);

            @Override
            public void prepare() {
                game.close();
                game = maker.make(size, 1);
                expect("the movers", 0, game.movers());
            }

            @Override
            public void run() {
                game.create(size);
            }

            @Override
            public void check() {
                expect("the movers", size, game.movers());
                game.pick(inOrder(size));
                expect("the sum of x", sumOfStartX(size), game.sumOfPickedX());
            }
        };
    }

    /** Gives a third component to some evenly spread entities, and takes it away again. */
    static TimedWorkload addAndRemove(BenchmarkGame.Maker maker, int size, int count) {
        BenchmarkGame game = filled(maker, size);
        game.openQueries();
        game.pick(IntStream.range(0, count).map(i -> i * (size / count)).toArray());
        return new TimedWorkload() {
            @Override
            public void run() {
                game.addHealthToPicked();
                game.removeHealthFromPicked();
            }

            @Override
            public void check() {
                expect("the matches without health", size, game.matches());
                game.addHealthToPicked();
                expect("the matches with health", size + 3L * count, game.matches());
            }
        };
    }

    /** Reads one field of every entity, in random order. */
    static TimedWorkload randomGet(BenchmarkGame.Maker maker, int size) {
        BenchmarkGame game = filled(maker, size);
        game.pick(shuffled(size, size, 0));
        return new TimedWorkload() {
            private long passes;
            private long sum;

            @Override
            public void run() {
                sum += game.sumOfPickedX();
                passes++;
            }

            @Override
            public void check() {
                expect("the sum of x", passes * sumOfStartX(size), sum);
            }
        };
    }

    /** Destroys entities that are picked in random order. */
    static TimedWorkload destroy(BenchmarkGame.Maker maker, int size, int count, Consumer<BenchmarkGame> how) {
        int[] doomed = shuffled(size, size, 0);
        return new TimedWorkload() {
            private BenchmarkGame game = maker.make(size, 1);
            private int destroyed = size;

            @Override
            public void prepare() {
                // Runs that each take a sample share a world, until a tenth of it is gone.
                if (destroyed >= size / 10) {
                    game.close();
                    game = filled(maker, size);
                    destroyed = 0;
                    expect("the movers", size, game.movers());
                }
                game.pick(Arrays.copyOfRange(doomed, destroyed, destroyed + count));
            }

            @Override
            public void run() {
                how.accept(game);
                destroyed += count;
            }

            @Override
            public void check() {
                expect("the movers", size - destroyed, game.movers());
            }
        };
    }

    private record Frozen() {}

    /** Gives a tag to every entity, and takes it away again. */
    static TimedWorkload tag(int size, boolean batched) {
        ObjectGame game = new ObjectGame(size, 1);
        game.create(size);
        game.pick(inOrder(size));
        var all = game.world.view(ObjectGame.Position.class);
        Pool<Frozen> frozen = game.world.pool(Frozen.class);
        return new TimedWorkload() {
            private int tagged;

            @Override
            public void run() {
                if (batched) {
                    Batch batch = Batch.of(all).add(Frozen.class, Frozen::new);
                    tagged = frozen.size();
                    batch.remove(Frozen.class);
                } else {
                    for (long entity : game.picked) {
                        frozen.add(entity, new Frozen());
                    }
                    tagged = frozen.size();
                    game.removeFromPicked(Frozen.class);
                }
            }

            @Override
            public void check() {
                expect("the tags added", size, tagged);
                expect("the tags left", 0, frozen.size());
            }
        };
    }

    /** The heap that a world holds once its system has run, for each entity. */
    static double bytesEach(BenchmarkGame.Maker maker, int size) {
        // Loads the library, so that its classes and statics are not counted.
        filled(maker, 1).close();
        long before = heapInUse();
        BenchmarkGame game = filled(maker, size);
        game.move();
        game.dropHandles();
        long after = heapInUse();
        expect("the movers", size, game.movers());
        game.close();
        return (after - before) / (double) size;
    }

    private static long heapInUse() {
        // The second collection frees what only cleaners held during the first.
        System.gc();
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    /** The most that a warm pass allocates. Few passes run first, so this does not rest on escape analysis. */
    static double bytesAPass(BenchmarkGame.Maker maker, int size) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long most = 0;
        for (boolean tenth : new boolean[] {false, true}) {
            TimedWorkload passes = iterate(maker, size, 1, tenth);
            for (int pass = -3; pass < 10; pass++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                passes.run();
                most = pass < 0 ? most : Math.max(most, threads.getCurrentThreadAllocatedBytes() - before);
            }
            passes.check();
        }
        return (double) most;
    }

    private static BenchmarkGame filled(BenchmarkGame.Maker maker, int size) {
        BenchmarkGame game = maker.make(size, 1);
        game.create(size);
        game.pick(inOrder(size));
        return game;
    }

    private static long sumOfStartX(int size) {
        return IntStream.range(0, size)
                .mapToLong(i -> (long) BenchmarkGame.startX(i))
                .sum();
    }

    private static int[] inOrder(int size) {
        return IntStream.range(0, size).toArray();
    }

    private static int[] shuffled(int size, int count, int seed) {
        Random random = new Random(seed);
        int[] numbers = inOrder(size);
        for (int i = 0; i < count; i++) {
            int other = i + random.nextInt(size - i);
            int number = numbers[other];
            numbers[other] = numbers[i];
            numbers[i] = number;
        }
        return Arrays.copyOf(numbers, count);
    }
}
