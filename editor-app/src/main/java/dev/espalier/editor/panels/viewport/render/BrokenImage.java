package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A picture that cannot be shown, with the handle and the name of the first entity that has it. */
public record BrokenImage(String uri, String problem, String entity, String name) {
    private static final int MAX_REPORTED = 1000;

    public static List<BrokenImage> in(FrameLayout drawing, ViewportImageCache images) {
        Map<List<String>, BrokenImage> found = new LinkedHashMap<>();
        for (ViewportFigure figure : drawing.figures()) {
            LevelNode node = drawing.frame().nodes().get(figure.node());
            if (figure instanceof ViewportFigure.OfSprite it) {
                add(found, it.image(), images.problem(it), node);
            } else if (figure instanceof ViewportFigure.OfLayer it) {
                it.layer().images().forEach(uri -> add(found, uri, images.problem(uri, BoundingRect.at(0, 0)), node));
            }
        }
        return List.copyOf(found.values());
    }

    private static void add(
            Map<List<String>, BrokenImage> found, String uri, @Nullable String problem, LevelNode node) {
        // A sprite that was only just added names no image yet.
        if (problem != null && !uri.isEmpty() && found.size() < MAX_REPORTED) {
            String entity = HandleBits.text(node.entity());
            String file = AtlasRegionLoader.fileOf(uri);
            found.putIfAbsent(
                    List.of(file, problem),
                    new BrokenImage(file, problem, entity, Objects.requireNonNullElse(node.name(), entity)));
        }
    }
}
