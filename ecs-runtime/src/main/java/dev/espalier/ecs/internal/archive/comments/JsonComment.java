package dev.espalier.ecs.internal.archive.comments;

import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Locale;

/**
 * A comment, and the part of a JSON document that it belongs to.
 *
 * @param path the steps from the document, or from the entity that holds the comment, to that part
 * @param text as it was written, with its slashes
 */
public record JsonComment(List<Step> path, Position position, String text) {

    /** The key of the comments among the extras of an entity or a file. A scene never has it as a key. */
    public static final String KEY = "\0comments";

    /** A comment's position relative to its part. */
    public enum Position {
        /** On the lines above. */
        ABOVE,
        /** On the line of the opening bracket. */
        OPENING,
        /** On the lines above the closing bracket. */
        CLOSING,
        /** At the end of the part's last line. */
        TRAILING,
        /** On the lines below; only for a whole document. */
        BELOW
    }

    /**
     * A member of an object or an item of a list.
     *
     * @param name the member's key, or what distinguishes the item from its neighbours
     * @param index the item's position; {@link #MEMBER} for a member
     */
    public record Step(String name, int index) {
        public static final int MEMBER = -1;
    }

    public JsonComment {
        path = List.copyOf(path);
    }

    /** The comments that some extras hold. None if they are malformed, so that a pack cannot put JSON into a scene. */
    public static List<JsonComment> in(Value.Struct extras) {
        try {
            return extras.get(KEY) instanceof Value.Items list
                    ? list.items().stream().map(JsonComment::of).toList()
                    : List.of();
        } catch (ValueException | IllegalArgumentException malformed) {
            return List.of();
        }
    }

    /** The extras with these comments in place of their own. */
    public static Value.Struct into(Value.Struct extras, List<JsonComment> comments) {
        return !comments.isEmpty()
                ? extras.with(KEY, toValue(comments))
                : extras.has(KEY) ? extras.without(KEY) : extras;
    }

    public static Value toValue(List<JsonComment> comments) {
        return Value.items(comments.stream().map(JsonComment::toValue).toList());
    }

    private static JsonComment of(Value stored) {
        Value.Struct it = stored.asStruct();
        String text = it.get("text").asText();
        boolean single = text.startsWith("//")
                ? text.lines().count() == 1 && !text.endsWith("\n") && !text.endsWith("\r")
                : text.startsWith("/*") && text.length() > 3 && text.indexOf("*/", 2) == text.length() - 2;
        if (!single) {
            throw ValueException.expected("one comment", it.get("text"));
        }
        List<Step> path = it.get("path").asList().stream()
                .map(step -> step instanceof Value.Struct item
                        ? new Step(item.get("item").asText(), item.get("index").asInt())
                        : new Step(step.asText(), Step.MEMBER))
                .toList();
        return new JsonComment(
                path, Position.valueOf(it.get("position").asText().toUpperCase(Locale.ROOT)), text);
    }

    private Value toValue() {
        List<Value> steps = path.stream()
                .map(step -> step.index() == Step.MEMBER
                        ? Value.of(step.name())
                        : Value.struct()
                                .put("item", step.name())
                                .put("index", step.index())
                                .build())
                .toList();
        return Value.struct()
                .put("path", Value.items(steps))
                .put("position", position.name().toLowerCase(Locale.ROOT))
                .put("text", text)
                .build();
    }

    public JsonComment at(List<Step> other) {
        return new JsonComment(other, position, text);
    }

    /** The comment's identity, which does not change when items are inserted before its position. */
    public String identity() {
        return path.stream().map(Step::name).toList() + " " + position + " " + text;
    }
}
