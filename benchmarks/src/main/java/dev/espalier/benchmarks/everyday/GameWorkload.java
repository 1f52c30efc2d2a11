package dev.espalier.benchmarks.everyday;

import dev.espalier.benchmarks.harness.TimedWorkload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Work on an {@link OrdinaryGame} whose entities were made in a random order of kinds. */
abstract class GameWorkload implements TimedWorkload {
    final OrdinaryGame game;

    /** Every place, in a random order. */
    final int[] places;

    private final int[] kinds;

    private GameWorkload(OrdinaryGame game, int size) {
        this.game = game;
        Random random = new Random(2);
        kinds = random.ints(size, 0, OrdinaryGame.KINDS.size()).toArray();
        List<Integer> order = new ArrayList<>(IntStream.range(0, size).boxed().toList());
        Collections.shuffle(order, random);
        places = order.stream().mapToInt(place -> place).toArray();
        populate();
    }

    final void populate() {
        for (int place = 0; place < kinds.length; place++) {
            game.create(place, kinds[place]);
        }
        game.settle();
    }

    final void destroyAll() {
        for (int place : places) {
            game.destroy(place);
        }
        game.settle();
    }

    final void replace(int place) {
        game.destroy(place);
        game.create(place, kinds[place]);
    }

    /** Checks that one more pass of the systems visits each entity as often as its kind should be. */
    @Override
    public void check() {
        TimedWorkload.expect("the entities", places.length, game.size());
        long before = visits();
        game.runSystems();
        long expected = IntStream.of(kinds)
                .mapToLong(kind -> OrdinaryGame.SYSTEMS.stream()
                        .filter(pair -> pair[0] == 0
                                && IntStream.of(OrdinaryGame.KINDS.get(kind)).anyMatch(number -> number == pair[1]))
                        .count())
                .sum();
        TimedWorkload.expect("the visits", expected, visits() - before);
    }

    final long visits() {
        long sum = 0;
        for (int place : places) {
            sum += game.first(place).visits;
        }
        return sum;
    }

    /** A frame in which one entity in fifty is destroyed and another is made. */
    static TimedWorkload frame(OrdinaryGame game, int size) {
        return new GameWorkload(game, size) {
            private int next;

            @Override
            public void run() {
                for (int i = 0; i < size / 50; i++) {
                    replace(places[next]);
                    next = (next + 1) % size;
                }
                game.settle();
                game.runSystems();
            }
        };
    }

    static TimedWorkload randomGet(OrdinaryGame game, int size) {
        return new GameWorkload(game, size) {
            private long sum;

            @Override
            public void run() {
                sum += visits();
            }

            @Override
            public void check() {
                TimedWorkload.expect("the visits before any system ran", 0, sum);
                super.check();
            }
        };
    }

    static TimedWorkload destroy(OrdinaryGame game, int size) {
        return new GameWorkload(game, size) {
            @Override
            public void prepare() {
                if (game.size() == 0) {
                    populate();
                }
            }

            @Override
            public void run() {
                destroyAll();
            }

            @Override
            public void check() {
                TimedWorkload.expect("the entities left", 0, game.size());
            }
        };
    }

    static TimedWorkload destroyAndCreate(OrdinaryGame game, int size) {
        return new GameWorkload(game, size) {
            @Override
            public void run() {
                destroyAll();
                populate();
            }
        };
    }
}
