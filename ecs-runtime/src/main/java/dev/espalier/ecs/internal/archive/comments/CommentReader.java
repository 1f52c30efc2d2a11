package dev.espalier.ecs.internal.archive.comments;

import dev.espalier.ecs.internal.archive.comments.JsonComment.Position;
import dev.espalier.ecs.internal.archive.comments.JsonComment.Step;
import dev.espalier.ecs.internal.archive.comments.JsonOutline.Part;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the comments of a JSON document. One that ends a line belongs to what it follows, any other to what is next.
 */
public final class CommentReader {

    private final JsonOutline outline;
    private final List<JsonComment> found = new ArrayList<>();
    private final List<Step> path = new ArrayList<>();

    private CommentReader(JsonOutline outline) {
        this.outline = outline;
    }

    /** Returns the comments in text order. The text must be well formed. */
    public static List<JsonComment> read(String json) {
        CommentReader reader = new CommentReader(new JsonOutline(json));
        Part root = reader.outline.root();
        reader.take(0, root.start(), Position.ABOVE);
        reader.inside(root);
        int rest = reader.takeLineEnd(root.end(), json.length(), Position.TRAILING, false);
        reader.take(rest, json.length(), Position.BELOW);
        return List.copyOf(reader.found);
    }

    private void inside(Part container) {
        if (!outline.isContainer(container) || outline.nextComment(container.value(), container.end()) < 0) {
            return;
        }
        List<Part> parts = outline.partsOf(container);
        int close = container.end() - 1;
        int at = takeLineEnd(
                container.value() + 1,
                parts.isEmpty() ? close : parts.get(0).start(),
                Position.OPENING,
                !parts.isEmpty());
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            boolean last = i == parts.size() - 1;
            int next = last ? close : parts.get(i + 1).start();
            if (outline.nextComment(at, next) < 0) {
                at = part.end();
                continue;
            }
            path.add(outline.stepTo(part, i));
            take(at, part.value(), Position.ABOVE);
            inside(part);
            at = takeLineEnd(part.end(), next, Position.TRAILING, !last);
            path.remove(path.size() - 1);
        }
        take(at, close, Position.CLOSING);
    }

    /** Takes the comments that start on the line of {@code from}, except any that introduce a part on their line. */
    private int takeLineEnd(int from, int to, Position position, boolean partFollows) {
        int at = from;
        for (int slash = outline.nextComment(at, to); slash >= 0; slash = outline.nextComment(at, to)) {
            int end = outline.endOfComment(slash);
            boolean introduces = partFollows
                    && outline.endOfLine(end, to) == to
                    && (position == Position.OPENING || outline.text().lastIndexOf(',', slash) >= from);
            if (outline.endOfLine(at, slash) < slash || introduces) {
                break;
            }
            add(slash, end, position);
            at = end;
        }
        return at;
    }

    private void take(int from, int to, Position position) {
        for (int slash = outline.nextComment(from, to); slash >= 0; ) {
            int end = outline.endOfComment(slash);
            add(slash, end, position);
            slash = outline.nextComment(end, to);
        }
    }

    private void add(int start, int end, Position position) {
        found.add(new JsonComment(
                path,
                position,
                outline.text().substring(start, end).replaceAll("\r\n?", "\n").strip()));
    }
}
