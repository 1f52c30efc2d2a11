package dev.espalier.ecs.internal.query;

import dev.espalier.reflect.internal.tree.Spelling;
import java.util.Collection;

/** Suggests what a mistyped name meant. */
final class Hints {
    private static final int MAX_LISTED = 12;

    private Hints() {}

    /** The end of an error message: the closest name if one is close, or else the choices if there are few. */
    static String after(String typed, Collection<String> names) {
        String near = Spelling.didYouMean(typed, names);
        return !near.isEmpty() || names.isEmpty() || names.size() > MAX_LISTED
                ? near
                : "; the choices are " + String.join(", ", names);
    }
}
