package dev.espalier.ecs.level;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Replaces the nulls that a file or an edit may put into the records of a tileset. */
final class RecordDefaults {
    private RecordDefaults() {}

    static String text(@Nullable String text) {
        return Objects.toString(text, "");
    }

    /** An immutable copy without nulls. */
    static <T> List<T> items(@Nullable List<T> items) {
        return items == null
                ? List.of()
                : items.stream().filter(Objects::nonNull).toList();
    }
}
