package dev.espalier.editor.fuzz;

import java.util.List;
import java.util.SplittableRandom;

/** The choices of one case, all from its seed. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    /** From 0 up to a bound, which is left out; 0 if there is nothing below it. */
    int below(int bound) {
        return bound <= 0 ? 0 : random.nextInt(bound);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** A depth or a length: on either side of the usual limits, or enough to overflow a stack. */
    int many() {
        return pick(List.of(2, 31, 33, 65, 99, 130, 250, 254, 255, 256, 257, 270, 600, 5000, 20_000));
    }
}
