package dev.espalier.editor.scene.tiled;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Something in a scene that a Tiled map holds in another form, or not at all.
 *
 * @param entity the id of the entity that it concerns
 * @param label that entity's name, or else its id
 * @param lost whether the map goes without it
 */
public record TiledSaveNote(String entity, String label, String message, boolean lost) {
    private static final int NAMED = 3;

    /** One line for each message, with the entities that it concerns. */
    public static List<String> lines(List<TiledSaveNote> notes) {
        Map<String, List<String>> labels = new LinkedHashMap<>();
        notes.forEach(note ->
                labels.computeIfAbsent(note.message, first -> new ArrayList<>()).add(note.label));
        List<String> lines = new ArrayList<>();
        labels.forEach((message, all) -> {
            List<String> named = all.stream().distinct().limit(NAMED).toList();
            int more = all.size() - named.size();
            lines.add(String.join(", ", named) + (more > 0 ? " and " + more + " more" : "") + ": " + message);
        });
        return lines;
    }

    /** Whether it says the same of the same entity, which may have been renamed. */
    List<String> identity() {
        return List.of(entity, message);
    }
}
