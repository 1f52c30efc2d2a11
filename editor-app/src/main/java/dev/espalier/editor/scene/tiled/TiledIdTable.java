package dev.espalier.editor.scene.tiled;

import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers a map's layers and objects. Each keeps the number that it had, and no number is given twice. */
final class TiledIdTable {
    private static final Pattern IMPORTED = Pattern.compile("(layer|object)-([1-9]\\d{0,8})");

    /** By {@code layer} or {@code object}, a space and the element's key. */
    private final Map<String, Integer> numbers = new HashMap<>();

    private final Map<String, Integer> next = new HashMap<>();
    private final Set<String> kindsAdded = new HashSet<>();
    private final Set<String> originals = new HashSet<>();

    /** {@code earlier} has the {@link #numbers} of the previous save. */
    TiledIdTable(ExportedScene scene, @Nullable TiledOriginal original, Map<String, Integer> earlier) {
        Set<String> taken = new HashSet<>();
        BiConsumer<String, Integer> give = (key, number) -> {
            String kind = key.substring(0, key.indexOf(' '));
            numbers.put(key, number);
            taken.add(kind + "-" + number);
            next.merge(kind, number + 1, Math::max);
        };
        if (original != null) {
            List.of("layer", "object")
                    .forEach(kind -> next.put(kind, Math.max(1, original.map.count("next" + kind + "id", 1))));
            original.elements.forEach((id, element) -> {
                if (element.count("id", 0) != 0) {
                    String key = (id.startsWith("layer") ? "layer " : "object ") + id;
                    give.accept(key, element.count("id", 0));
                    originals.add(key);
                }
            });
        }
        earlier.forEach(give);
        for (String id : scene.all.keySet()) {
            Matcher imported = IMPORTED.matcher(id);
            if (imported.matches() && !taken.contains(id) && !numbers.containsKey(imported.group(1) + " " + id)) {
                give.accept(imported.group(1) + " " + id, Integer.valueOf(imported.group(2)));
            }
        }
    }

    /** The kind is {@code layer} or {@code object}. */
    int numberOf(String kind, String key) {
        if (!originals.contains(kind + " " + key)) {
            kindsAdded.add(kind);
        }
        return numbers.computeIfAbsent(kind + " " + key, absent -> next.merge(kind, 2, (free, first) -> free + 1) - 1);
    }

    boolean isNumbered(String kind, String key) {
        return numbers.containsKey(kind + " " + key);
    }

    /** The next free number; the null value if the map has nothing new of this kind. */
    Value next(String kind) {
        return kindsAdded.contains(kind) ? Value.of(next.getOrDefault(kind, 1)) : Value.ofNull();
    }

    Map<String, Integer> numbers() {
        return Map.copyOf(numbers);
    }
}
