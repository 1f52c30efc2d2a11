package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.ReferenceArrow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.geometry.Point2D;
import javafx.scene.paint.Color;

/** Lays out and draws a tag above each entity that leads to another level. */
public final class LevelLinkTags {
    private static final double RISE = 22;
    private static final double HEIGHT = 18;
    private static final double LETTER_WIDTH = 6;
    private static final int MAX_TAGS = 200;

    /** A tag, with its centre in pixels of the view. */
    public record Tag(ReferenceArrow link, String text, Point2D at) {
        public boolean contains(Point2D point) {
            return Math.abs(point.getY() - at.getY()) <= HEIGHT / 2
                    && Math.abs(point.getX() - at.getX()) <= (text.length() + 2) * LETTER_WIDTH / 2;
        }
    }

    private FrameLayout measured = FrameLayout.EMPTY;
    private List<ReferenceArrow> links = List.of();
    private Map<Long, BoundingRect> bounds = Map.of();

    /** The tags that are in view. Those of one entity are stacked. */
    @SuppressWarnings("ReferenceEquality") // Comparing the contents would cost more than measuring again.
    public List<Tag> layOut(ViewportCamera camera, FrameLayout drawing, Function<ReferenceArrow, String> text) {
        if (drawing != measured) {
            measured = drawing;
            links = drawing.frame().arrows().stream()
                    .filter(arrow -> arrow.link() != null)
                    .toList();
            bounds = ArrowPainter.boundsOf(
                    drawing, links.stream().map(ReferenceArrow::from).collect(Collectors.toSet()));
        }
        List<Tag> tags = new ArrayList<>();
        Map<Long, Integer> stacked = new HashMap<>();
        for (ReferenceArrow link : links) {
            BoundingRect inWorld = bounds.get(link.from());
            BoundingRect box = inWorld == null ? null : inWorld.through(camera.toScreen());
            if (box != null && box.touches(camera.screen()) && tags.size() < MAX_TAGS) {
                int below = stacked.merge(link.from(), 1, Integer::sum) - 1;
                tags.add(new Tag(
                        link, text.apply(link), new Point2D(box.centerX(), box.top() - RISE - below * (HEIGHT + 1))));
            }
        }
        return tags;
    }

    public static void paint(HandlePainter pen, List<Tag> tags, Function<Tag, Color> color) {
        tags.forEach(tag -> pen.arrow(tag.at().add(0, RISE), tag.at().add(0, HEIGHT / 2), color.apply(tag), 1));
        tags.forEach(tag -> pen.words(tag.at(), tag.text(), color.apply(tag)));
    }
}
