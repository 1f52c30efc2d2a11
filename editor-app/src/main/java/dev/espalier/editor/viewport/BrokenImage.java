package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.viewport.LevelNode;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A picture that cannot be shown, with the handle and the name of the first entity that has it. */
public record BrokenImage(String uri, String problem, String entity, String name) {
    private static final int MOST = 1000;

    static List<BrokenImage> in(Drawing drawing, Images images) {
        Map<List<String>, BrokenImage> found = new LinkedHashMap<>();
        for (Figure figure : drawing.figures()) {
            LevelNode node = drawing.frame().nodes().get(figure.node());
            if (figure instanceof Figure.OfSprite it) {
                add(found, it.image(), images.problem(it), node);
            } else if (figure instanceof Figure.OfLayer it) {
                it.layer().images().forEach(uri -> add(found, uri, images.problem(uri, Box.at(0, 0)), node));
            }
        }
        return List.copyOf(found.values());
    }

    private static void add(
            Map<List<String>, BrokenImage> found, String uri, @Nullable String problem, LevelNode node) {
        // A sprite that was only just added names no image yet.
        if (problem != null && !uri.isEmpty() && found.size() < MOST) {
            String entity = Handles.text(node.entity());
            String file = Atlases.fileOf(uri);
            found.putIfAbsent(
                    List.of(file, problem),
                    new BrokenImage(file, problem, entity, Objects.requireNonNullElse(node.name(), entity)));
        }
    }
}
