package dev.espalier.ecs.internal.archive.comments;

import dev.espalier.ecs.internal.archive.comments.JsonComment.Position;
import dev.espalier.ecs.internal.archive.comments.JsonComment.Step;
import dev.espalier.ecs.internal.archive.comments.JsonOutline.Part;
import dev.espalier.reflect.internal.values.TypeNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Puts comments into JSON that has none and is indented by two spaces. An object or a list with a comment in it gets a
 * line for each part. A comment whose part is gone goes above the nearest enclosing part.
 */
public final class CommentWriter {

    private final JsonOutline outline;
    private final UnaryOperator<String> presentName;
    private final StringBuilder out = new StringBuilder();

    private CommentWriter(JsonOutline outline, UnaryOperator<String> presentName) {
        this.outline = outline;
        this.presentName = presentName;
    }

    /** {@code presentName} gives the name that a key which the text lacks may have now. */
    public static String insert(String json, List<JsonComment> comments, UnaryOperator<String> presentName) {
        if (comments.isEmpty()) {
            return json;
        }
        CommentWriter writer = new CommentWriter(new JsonOutline(json), presentName);
        writer.write(writer.outline.root(), comments, 0, "");
        return writer.out.toString();
    }

    /** Writes whole lines. The comments are those whose first {@code depth} steps lead to this part. */
    private void write(Part part, List<JsonComment> comments, int depth, String comma) {
        String text = outline.text();
        String indent = "  ".repeat(depth);
        if (comments.isEmpty()) {
            out.append(indent)
                    .append(text, part.start(), part.end())
                    .append(comma)
                    .append('\n');
            return;
        }
        List<Part> parts = outline.partsOf(part);
        Map<Position, List<String>> own = new HashMap<>();
        Map<Integer, List<JsonComment>> inner = distribute(part, parts, comments, depth, own);
        List<String> above = own.computeIfAbsent(Position.ABOVE, first -> new ArrayList<>());
        String opening = lineEnd(own.getOrDefault(Position.OPENING, List.of()), above);
        String trailing = lineEnd(own.getOrDefault(Position.TRAILING, List.of()), above);
        lines(above, indent);
        if (inner.isEmpty() && opening.isEmpty() && !own.containsKey(Position.CLOSING)) {
            out.append(indent).append(text, part.start(), part.end());
        } else {
            out.append(indent)
                    .append(text, part.start(), part.value() + 1)
                    .append(opening)
                    .append('\n');
            for (int i = 0; i < parts.size(); i++) {
                write(parts.get(i), inner.getOrDefault(i, List.of()), depth + 1, i < parts.size() - 1 ? "," : "");
            }
            lines(own.getOrDefault(Position.CLOSING, List.of()), indent + "  ");
            out.append(indent).append(text.charAt(part.end() - 1));
        }
        out.append(comma).append(trailing).append('\n');
        lines(own.getOrDefault(Position.BELOW, List.of()), indent);
    }

    /** Returns the comments of each inner part by its index, and adds the texts of the others to {@code own}. */
    private Map<Integer, List<JsonComment>> distribute(
            Part part, List<Part> parts, List<JsonComment> comments, int depth, Map<Position, List<String>> own) {
        Map<Integer, List<JsonComment>> inner = new HashMap<>();
        StepIndex index = null;
        for (JsonComment comment : comments) {
            Position position = comment.position();
            if (comment.path().size() > depth) {
                index = index == null ? new StepIndex(parts) : index;
                int found = index.find(comment.path().get(depth));
                if (found >= 0) {
                    inner.computeIfAbsent(found, first -> new ArrayList<>()).add(comment);
                    continue;
                }
                position = Position.ABOVE;
            } else if (!outline.isContainer(part) && position != Position.TRAILING) {
                position = Position.ABOVE;
            }
            own.computeIfAbsent(position, first -> new ArrayList<>()).add(comment.text());
        }
        return inner;
    }

    /** Nothing can follow a line comment on its line, so one that is not the last goes above. */
    private static String lineEnd(List<String> texts, List<String> above) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < texts.size(); i++) {
            if (texts.get(i).startsWith("//") && i < texts.size() - 1) {
                above.add(texts.get(i));
            } else {
                line.append(' ').append(texts.get(i));
            }
        }
        return line.toString();
    }

    private void lines(List<String> texts, String indent) {
        texts.forEach(text -> out.append(indent).append(text).append('\n'));
    }

    /** The parts of one object or list, by name. */
    private final class StepIndex {
        private final List<Step> steps = new ArrayList<>();
        private final Map<String, Integer> byName = new HashMap<>();
        private final Map<String, Integer> byShortName = new HashMap<>();

        StepIndex(List<Part> parts) {
            for (Part part : parts) {
                Step step = outline.stepTo(part, steps.size());
                byName.putIfAbsent(step.name(), steps.size());
                byShortName.putIfAbsent(TypeNames.shorten(step.name()), steps.size());
                steps.add(step);
            }
        }

        /** An item that was edited is still at its position, and a type may be written with or without its package. */
        int find(Step step) {
            boolean item = step.index() >= 0;
            if (steps.isEmpty() || item != (steps.get(0).index() >= 0)) {
                return -1;
            }
            int position = step.index() < steps.size() ? step.index() : -1;
            if (item) {
                boolean stays = position >= 0 && steps.get(position).equals(step);
                return stays || step.name().isEmpty() ? position : byName.getOrDefault(step.name(), position);
            }
            String name = TypeNames.shorten(step.name());
            return byName.getOrDefault(
                    step.name(), byShortName.getOrDefault(name, byShortName.getOrDefault(presentName.apply(name), -1)));
        }
    }
}
