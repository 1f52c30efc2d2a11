package dev.espalier.benchmarks.runtime;

import java.util.stream.IntStream;

/**
 * One library's world, with a system that adds each velocity to its position. The loops are all inside, so that each
 * library is called directly. An entity's number is its place in the order of creation.
 */
abstract class BenchmarkGame {
    /** Makes a world with room for some entities, and some copies of the system. */
    interface Maker {
        BenchmarkGame make(int capacity, int systems);
    }

    /** Where an entity starts. Each moves by 1 a pass, so floats stay exact. */
    static float startX(int number) {
        return number & 1023;
    }

    /** Creates entities with a position and a velocity, and keeps their handles. */
    abstract void create(int count);

    /** Creates entities that end up with a position alone. */
    void createStill(int count) {
        create(count);
        pick(IntStream.range(0, count).toArray());
        removeVelocityFromPicked();
    }

    /** Selects the handles of these entities, in this order, for the methods with "picked" in their names. */
    abstract void pick(int[] numbers);

    /** Runs each system once. */
    abstract void move();

    abstract long sumOfPickedX();

    abstract void addVelocityToPicked();

    abstract void removeVelocityFromPicked();

    /**
     * Makes five queries that stay up to date: health; position and health; velocity and health; all three; and
     * position without health.
     */
    abstract void openQueries();

    /** The sum of the five queries' sizes. */
    abstract int matches();

    abstract void addHealthToPicked();

    abstract void removeHealthFromPicked();

    /** Destroys them in the quickest way that the library has for a list of entities. */
    abstract void destroyPicked();

    /** How many entities the system would visit. */
    abstract int movers();

    /** Releases the handles, which are not part of the world's size. */
    abstract void dropHandles();

    /** Frees what the collector would not. */
    void close() {}
}
