package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.FieldPath;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a term or a sort is about: {@code name}, {@code entity}, or a type and a path in it. Only the schema can say
 * where a dotted type name ends and the path begins, so the first word and the steps after it are kept apart.
 *
 * @param quoted whether the first word was in backticks, which makes it a whole type name
 * @param global the name after a {@code #}, which is empty for the plain global of the type; null for a component
 */
record QuerySubject(
        String first,
        boolean quoted,
        int column,
        List<Step> steps,
        @Nullable String global) {
    static final String NAME = "name";
    static final String ENTITY = "entity";
    static final String KIND = "kind";
    static final String DISABLED = "disabled";

    /** Words that stand for the {@code name} in a built-in component. */
    static final Map<String, String> LABELS = Map.of(KIND, TypeNames.OF_KIND, "cluster", TypeNames.IN_CLUSTER);

    /** Words that stand for having a built-in component. */
    static final Map<String, String> FLAGS = Map.of(
            DISABLED, TypeNames.ENTITY_DISABLED, "unloaded", TypeNames.ENTITY_UNLOADED, "prefab", TypeNames.PREFAB);

    /** One step, and the column where it starts. Null is {@code [*]}, which stands for each item. */
    record Step(FieldPath.@Nullable Step step, int column) {}

    static boolean isKeyword(String word) {
        return word.equals(NAME) || word.equals(ENTITY) || LABELS.containsKey(word) || FLAGS.containsKey(word);
    }

    boolean is(String keyword) {
        return !quoted && steps.isEmpty() && global == null && first.equals(keyword);
    }

    boolean isComponent() {
        return !is(NAME) && !is(ENTITY) && global == null;
    }

    boolean isLabel() {
        return is(first) && LABELS.containsKey(first);
    }

    /** This subject, with a word that stands for a built-in component replaced by it. */
    QuerySubject expanded() {
        String label = is(first) ? LABELS.get(first) : null;
        if (label != null) {
            return new QuerySubject(label, true, column, List.of(new Step(new FieldPath.Key(NAME), column)), null);
        }
        String flag = is(first) ? FLAGS.get(first) : null;
        return flag == null ? this : new QuerySubject(flag, true, column, List.of(), null);
    }
}
