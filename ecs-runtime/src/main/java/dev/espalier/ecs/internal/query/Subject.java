package dev.espalier.ecs.internal.query;

import dev.espalier.reflect.value.FieldPath;
import java.util.List;

/**
 * What a term or a sort is about: {@code name}, {@code entity}, or a type and a path in it. Only the schema can say
 * where a dotted type name ends and the path begins, so the first word and the steps after it are kept apart.
 *
 * @param quoted whether the first word was in backticks, which makes it a whole type name
 */
record Subject(String first, boolean quoted, int column, List<Step> steps) {
    static final String NAME = "name";
    static final String ENTITY = "entity";

    /** One step, and the column where it starts. */
    record Step(FieldPath.Step step, int column) {}

    boolean is(String keyword) {
        return !quoted && steps.isEmpty() && first.equals(keyword);
    }

    boolean isComponent() {
        return !is(NAME) && !is(ENTITY);
    }
}
