package dev.espalier.editor.scene.merge;

import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * One line of a comparison.
 *
 * @param change such as {@code added} or {@code field}
 * @param entity its id; null for the globals, the types and the file's own keys
 * @param subject the entity's name path, or {@code globals}, {@code types} or {@code file}
 * @param what what happened to it, in words
 * @param details the members that this kind of change has in JSON
 */
public record SceneDifference(
        String change, @Nullable String entity, String subject, String what, Value.Struct details) {
    public Value toValue() {
        return Value.struct()
                .put("change", change)
                .put("entity", entity)
                .put("path", subject)
                .putAll(details)
                .build();
    }

    @Override
    public String toString() {
        return oneLine(subject + " " + what);
    }

    /** A name may hold a line end, or a terminal's control codes. */
    public static String oneLine(String text) {
        return text.replace("\n", "\\n").replaceAll("\\p{Cc}", "?");
    }
}
