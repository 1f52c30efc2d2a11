package dev.espalier.benchmarks.archive;

import java.util.stream.IntStream;

/** One library's way to save and load the same level: entities with a position, a health and one that they follow. */
interface LevelSaver {
    byte[] save();

    /** Creates the target that the next load goes into. */
    void prepareLoad();

    void load(byte[] bytes);

    /** The sum of {@link #checksum} over what the last load gave. */
    long loadedChecksum();

    default long expectedChecksum(int size) {
        return IntStream.range(0, size)
                .mapToLong(number -> checksum(hp(number), x(leader(number, size))))
                .sum();
    }

    static float x(int number) {
        return number * 0.25f;
    }

    static float y(int number) {
        return (number % 1000) * 0.37f;
    }

    static int hp(int number) {
        return 1 + number % 100;
    }

    /** The number of the entity that an entity follows, which is far from it. */
    static int leader(int number, int size) {
        return (int) ((number * 7919L + 13) % size);
    }

    /** Differs if a reference leads to another entity. */
    static long checksum(int hp, float leaderX) {
        return hp * (long) (leaderX * 4);
    }
}
