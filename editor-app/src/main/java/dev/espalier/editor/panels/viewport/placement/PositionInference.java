package dev.espalier.editor.panels.viewport.placement;

import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.editor.panels.viewport.mapping.PositionBinding;
import dev.espalier.editor.panels.viewport.mapping.PositionFieldGuesser;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What samples say about the fields that place things. Nothing is written to the game to find out.
 *
 * @param bindings the likeliest first; an entity is placed by the first that it has
 * @param doubtful the types whose fields have a rival that fits as well
 */
record PositionInference(List<PositionBinding> bindings, Set<String> doubtful) {

    static final PositionInference NONE = new PositionInference(List.of(), Set.of());

    private static final String ANGLE_NAMES = "(rotation|rot|angle)_?(deg|degrees|rad|radians)?|degrees|radians";

    /** The error up to which fields are the very numbers that a picture was drawn at. */
    private static final double EXACT = 0.02;

    private static final double ANGLE_TOLERANCE = 3;

    private record Candidate(ComponentNumbers numbers, PositionFit fit, int name, boolean body) {

        boolean isExact() {
            return fit.error() <= EXACT;
        }

        boolean sharesEntityWith(Candidate other) {
            return !Collections.disjoint(fit.fitting(), other.fit.fitting());
        }
    }

    static PositionInference of(Schema schema, List<DrawnSample> samples) {
        List<Candidate> candidates = candidates(schema, samples);
        List<Candidate> bodies = candidates.stream().filter(Candidate::body).toList();
        List<Candidate> chosen = new ArrayList<>();
        Set<String> doubtful = new HashSet<>();
        Set<DrawnSample> explained = new HashSet<>();
        for (Candidate next : candidates) {
            boolean withBody = bodies.stream().anyMatch(next::sharesEntityWith);
            // A body moves its entity anyway, and a field that merely lies near must not be written with it.
            boolean isCopy = (next.isExact() || next.name >= PositionFieldGuesser.NAMED_AS_A_PLACE)
                    && next.fit.fitting().stream().anyMatch(DrawnSample::carriesBody);
            if (next.body || (withBody && !isCopy)) {
                continue;
            }
            if (!explained.containsAll(next.fit.fitting()) && isNewType(next, chosen)) {
                chosen.add(next);
                explained.addAll(next.fit.fitting());
                if (!withBody
                        && next.name < PositionFieldGuesser.NAMED_AS_A_PLACE
                        && next.fit.tried() < 2
                        && !next.isExact()) {
                    doubtful.add(next.numbers.type());
                }
            } else if (!withBody) {
                chosen.stream()
                        .filter(it -> it.name == next.name
                                && it.isExact() == next.isExact()
                                && it.fit.fitting().size() <= next.fit.fitting().size()
                                && it.sharesEntityWith(next))
                        .forEach(it -> doubtful.add(it.numbers.type()));
            }
        }
        chosen.addAll(bodies);
        return new PositionInference(
                chosen.stream().map(PositionInference::bind).toList(), doubtful);
    }

    private static boolean isNewType(Candidate next, List<Candidate> chosen) {
        return chosen.stream().noneMatch(it -> it.numbers.equals(next.numbers));
    }

    /** The pairs of fields that fit, best first. */
    private static List<Candidate> candidates(Schema schema, List<DrawnSample> samples) {
        List<DrawnSample> open =
                samples.stream().filter(sample -> !sample.declared()).toList();
        List<Candidate> candidates = new ArrayList<>();
        for (ComponentNumbers numbers : ComponentNumbers.of(schema, samples)) {
            for (PositionFields fields : numbers.pairs()) {
                boolean body = numbers.isInBody(fields.x());
                int name = PositionFieldGuesser.scoreAmongFitting(fields);
                PositionFit fit = PositionFit.of(fields, numbers.key(), body ? samples : open);
                if (fit.holds() && (body || name >= 0)) {
                    candidates.add(new Candidate(numbers, fit, name, body));
                }
            }
        }
        candidates.sort(Comparator.<Candidate>comparingInt(it -> -it.name)
                .thenComparing(it -> !it.isExact())
                .thenComparingInt(it -> -it.fit.fitting().size())
                .thenComparingDouble(it -> it.fit.error()));
        return candidates;
    }

    private static PositionBinding bind(Candidate it) {
        FieldPath x = it.fit.fields().x();
        Value.Struct.Builder others = Value.struct();
        it.numbers.beside(x, ANGLE_NAMES).ifPresent(angle -> {
            String unit = it.body ? "radians" : angleUnit(it, angle);
            if (unit != null) {
                others.put("rotation", angle.toString()).put("angle", unit);
            }
        });
        it.numbers.beside(x, "scal(e|ing)([._]?x)?").ifPresent(path -> others.put("scaleX", path.toString()));
        it.numbers.beside(x, "scal(e|ing)[._]?y").ifPresent(path -> others.put("scaleY", path.toString()));
        return new PositionBinding(it.fit.fields(), it.fit.scale(), it.body, others.build());
    }

    /** By a picture that is turned, or else by the field's name; null if neither tells. */
    private static @Nullable String angleUnit(Candidate it, FieldPath angle) {
        for (DrawnSample sample : it.fit.fitting()) {
            double stored = sample.number(it.numbers.key(), angle);
            boolean degrees = isSameTurn(stored, sample.degrees());
            if (degrees != isSameTurn(Math.toDegrees(stored), sample.degrees()) && !isSameTurn(0, sample.degrees())) {
                return degrees ? "degrees" : "radians";
            }
        }
        String name = angle.toString().toLowerCase(Locale.ROOT);
        boolean ofLibGdx = it.numbers.beside(it.fit.fields().x(), "originx").isPresent();
        return name.matches(".*rad(ians)?") ? "radians" : name.matches(".*deg(rees)?") || ofLibGdx ? "degrees" : null;
    }

    /** A flipped picture looks turned by half a circle. */
    private static boolean isSameTurn(double first, double second) {
        return Math.abs(Math.IEEEremainder(first - second, 180)) <= ANGLE_TOLERANCE;
    }
}
