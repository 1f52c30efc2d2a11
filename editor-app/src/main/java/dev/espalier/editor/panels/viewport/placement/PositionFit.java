package dev.espalier.editor.panels.viewport.placement;

import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.ecs.internal.inspect.viewport.ViewportBodies;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * How well two fields, at their best scale, say where some entities were drawn.
 *
 * @param fitting the samples that lie where the fields say
 * @param tried how many samples could tell
 * @param error the median of {@link DrawnSample#error} among the fitting
 */
record PositionFit(PositionFields fields, double scale, List<DrawnSample> fitting, int tried, double error) {

    private static final double MIN_SHARE = 0.6;

    /** A scale other than 1 must fit clearly better, since there are many to try. */
    private static final double SCALED_PENALTY = 0.05;

    private static final double UNUSUAL_PENALTY = 0.1;

    /** Tries 1, the usual pixels per unit and their inverses, and the ratio that the samples show. */
    static PositionFit of(PositionFields fields, String component, List<DrawnSample> samples) {
        List<Reading> readings = samples.stream()
                .map(sample ->
                        new Reading(sample, sample.number(component, fields.x()), sample.number(component, fields.y())))
                // A position of zero on a picture at the origin would fit any field that nobody has set.
                .filter(it -> Double.isFinite(it.x + it.y) && !(it.x == 0 && it.y == 0 && it.sample.isNear(0, 0)))
                .toList();
        PositionFit best = at(fields, 1, readings);
        double least = best.error;
        List<Double> scales = new ArrayList<>();
        ViewportBodies.USUAL_SCALES.forEach(scale -> scales.addAll(List.of(scale, 1 / scale)));
        int usual = scales.size();
        measuredScale(readings).ifPresent(scales::add);
        for (int i = 0; i < scales.size(); i++) {
            PositionFit fit = at(fields, scales.get(i), readings);
            double error = fit.error + (i < usual ? SCALED_PENALTY : UNUSUAL_PENALTY);
            if (fit.fitting.size() > best.fitting.size()
                    || (fit.fitting.size() == best.fitting.size() && error < least)) {
                best = fit;
                least = error;
            }
        }
        return best;
    }

    private record Reading(DrawnSample sample, double x, double y) {}

    private static PositionFit at(PositionFields fields, double scale, List<Reading> readings) {
        List<Reading> near = readings.stream()
                .filter(it -> it.sample.isNear(it.x * scale, it.y * scale))
                .toList();
        double[] errors = near.stream()
                .mapToDouble(it -> it.sample.error(it.x * scale, it.y * scale))
                .sorted()
                .toArray();
        return new PositionFit(
                fields,
                scale,
                near.stream().map(Reading::sample).toList(),
                readings.size(),
                errors.length == 0 ? Double.POSITIVE_INFINITY : errors[errors.length / 2]);
    }

    /** The median ratio of distances from the origin, as a whole number or its inverse. Few samples would fit any. */
    private static OptionalDouble measuredScale(List<Reading> readings) {
        double[] ratios = readings.stream()
                .mapToDouble(it -> Math.hypot(
                                it.sample.after().centerX(), it.sample.after().centerY())
                        / Math.hypot(it.x, it.y))
                .filter(ratio -> ratio > 0 && Double.isFinite(ratio))
                .sorted()
                .toArray();
        if (ratios.length < 2) {
            return OptionalDouble.empty();
        }
        double median = ratios[ratios.length / 2];
        return OptionalDouble.of(median >= 1 ? Math.rint(median) : 1 / Math.rint(1 / median));
    }

    boolean holds() {
        return !fitting.isEmpty() && fitting.size() >= MIN_SHARE * tried;
    }
}
