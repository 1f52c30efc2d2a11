package dev.espalier.editor.panels.viewport.placement;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.viewport.BodyOutline;
import dev.espalier.ecs.internal.inspect.viewport.ViewportBodies;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.picture.GamePicture;
import dev.espalier.editor.panels.viewport.render.BodyFigures;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Finds the scale at which bodies' fixtures lie on quads, for a game in which no entity has both a body and a picture. */
final class BodyScaleFinder {

    private static final int MAX_BODIES = 12;

    /** The least share of a fixture's and a quad's joint area that must be common to both. */
    private static final double MIN_OVERLAP = 0.35;

    private BodyScaleFinder() {}

    /** The picture's units for a metre, or 0 if no usual scale fits. */
    static double unitsPerMetre(ViewportBodies bodies, DrawnFrame frame) {
        List<BoundingRect> fixtures = bodies.all().stream()
                .sorted(Comparator.comparing(BodyOutline::isStatic))
                .limit(MAX_BODIES)
                .map(body -> BodyFigures.bounds(new ViewportBodies(List.of(body), Map.of(), 1), entity -> true))
                .filter(box -> box.width() * box.height() > 0 && !box.isEmpty())
                .toList();
        List<BoundingRect> quads = new ArrayList<>();
        for (DrawBatch batch : fixtures.isEmpty() ? List.<DrawBatch>of() : frame.batches()) {
            for (int i = 0;
                    batch.layer() == DrawBatch.Layer.WORLD && i < batch.shapes().count();
                    i++) {
                if (frame.ownerOf(batch, i).tileLayer() == 0) {
                    quads.add(GamePicture.boundsOf(batch.shapes(), i, i + 1).through(frame.toWorld(batch)));
                }
            }
        }
        double best = 0;
        double most = 0;
        for (double scale : ViewportBodies.USUAL_SCALES) {
            Affine2D map = Affine2D.of(0, 0, 0, scale, scale);
            double sum = fixtures.stream()
                    .mapToDouble(fixture -> bestOverlap(fixture.through(map), quads))
                    .sum();
            best = sum > most ? scale : best;
            most = Math.max(most, sum);
        }
        return best;
    }

    private static double bestOverlap(BoundingRect fixture, List<BoundingRect> quads) {
        double best = 0;
        for (BoundingRect quad : quads) {
            if (quad.touches(fixture)) {
                double common = area(quad.intersection(fixture));
                best = Math.max(best, common / (area(quad) + area(fixture) - common));
            }
        }
        return best >= MIN_OVERLAP ? best : 0;
    }

    private static double area(BoundingRect box) {
        return box.width() * box.height();
    }
}
