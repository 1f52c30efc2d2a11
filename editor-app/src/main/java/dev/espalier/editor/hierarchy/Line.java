package dev.espalier.editor.hierarchy;

import org.jspecify.annotations.Nullable;

/**
 * One row of the hierarchy.
 *
 * @param under the branch that it is listed in; null for a search result
 * @param index its place among its siblings
 */
record Line(
        String entity,
        @Nullable String name,
        int children,
        boolean unfolded,
        @Nullable Branch under,
        int index) {

    static Line found(String entity, @Nullable String name) {
        return new Line(entity, name, 0, false, null, 0);
    }

    int depth() {
        return under == null ? 0 : under.depth();
    }

    @Nullable
    String parent() {
        return under == null ? null : under.entity;
    }
}
