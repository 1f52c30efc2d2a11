package dev.espalier.ecs.internal.level.rules;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/**
 * Random numbers that depend only on a seed and a cell. Stored tiles depend on every bit of them, so they never change.
 * Those of the rules are the numbers that LDtk draws, so that an imported level keeps its tiles.
 */
final class CellRandom {
    private static final int NOISE_PERIOD = 50;
    private static final double GRADIENT_LENGTH = 2.12;
    private static final double[] GRADIENTS = gradients();

    private CellRandom() {}

    private static double[] gradients() {
        try (InputStream in = Objects.requireNonNull(CellRandom.class.getResourceAsStream("noise-gradients.txt"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .flatMap(line -> Arrays.stream(line.split(" ", -1)))
                    .mapToDouble(number -> Double.parseDouble(number) * GRADIENT_LENGTH)
                    .toArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A whole number from 0 up to but not including {@code bound}. */
    static int below(int bound, int seed, int x, int y) {
        int sum = seed + x * 374_761_393 + y * 668_265_263;
        // LDtk runs as JavaScript, where this product is rounded to a double before its low bits are taken.
        int product = (int) (long) ((sum ^ (sum >> 13)) * 1_274_126_177.0);
        return (product ^ (product >> 16)) % bound;
    }

    /** A number from 0 up to but not including 1. */
    static double fraction(int seed, int x, int y) {
        return (mix(mix(mix(seed) + x) + y) >>> 11) * 0x1p-53;
    }

    static long mix(long bits) {
        long mixed = (bits + 0x9e3779b97f4a7c15L) * 0xd6e8feb86659fd93L;
        mixed = (mixed ^ (mixed >>> 32)) * 0xd6e8feb86659fd93L;
        return mixed ^ (mixed >>> 32);
    }

    /** Gradient noise around 0, in which each further octave is twice as fine and half as strong. */
    static double noise(int seed, double x, double y, int octaves) {
        double sum = 0;
        for (int octave = 0; octave < octaves; octave++) {
            int fineness = 1 << octave;
            sum += octave(seed + octave, x * fineness, y * fineness) / fineness;
        }
        return sum;
    }

    private static double octave(int seed, double x, double y) {
        long left = (long) Math.floor(x);
        long top = (long) Math.floor(y);
        double across = ease(x - left);
        double upper = blend(slope(seed, left, top, x, y), slope(seed, left + 1, top, x, y), across);
        double lower = blend(slope(seed, left, top + 1, x, y), slope(seed, left + 1, top + 1, x, y), across);
        return blend(upper, lower, ease(y - top));
    }

    private static double slope(int seed, long column, long row, double x, double y) {
        int hash = seed * 1013 + Math.floorMod(column, NOISE_PERIOD) * 1619 + Math.floorMod(row, NOISE_PERIOD) * 31_337;
        int at = 2 * ((hash ^ (hash >>> 8)) & 0xff);
        return GRADIENTS[at] * (x - column) + GRADIENTS[at + 1] * (y - row);
    }

    private static double ease(double share) {
        double square = share * share;
        return square * share * (6 * square - 15 * share + 10);
    }

    private static double blend(double from, double to, double share) {
        return from + share * (to - from);
    }
}
