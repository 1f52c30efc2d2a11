package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.reflect.internal.values.NameSuggestions;
import java.util.Collection;

/** Suggests what a mistyped name meant. */
final class QueryNameHints {
    private static final int MAX_LISTED = 12;

    private QueryNameHints() {}

    /** The end of an error message: the closest name if one is close, or else the choices if there are few. */
    static String after(String typed, Collection<String> names) {
        String near = NameSuggestions.didYouMean(typed, names);
        return !near.isEmpty() || names.isEmpty() || names.size() > MAX_LISTED
                ? near
                : "; the choices are " + String.join(", ", names);
    }
}
