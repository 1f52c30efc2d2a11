package dev.espalier.editor.panels.hierarchy;

import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * One row of the hierarchy.
 *
 * @param under the branch that it is listed in; null for a search result
 * @param index its place among its siblings
 * @param state "disabled", "unloaded" or null
 * @param prefab "instance", "part", "prefab" or null
 */
record HierarchyRow(
        String entity,
        @Nullable String name,
        int children,
        boolean unfolded,
        @Nullable HierarchyBranch under,
        int index,
        @Nullable String state,
        @Nullable String prefab) {

    static HierarchyRow found(String entity, @Nullable String name, Value.Struct components) {
        String state = BuiltInComponent.UNLOADED.isOn(components)
                ? "unloaded"
                : BuiltInComponent.DISABLED.isOn(components) ? "disabled" : null;
        String prefab = BuiltInComponent.PREFAB_INSTANCE.isOn(components)
                ? "instance"
                : BuiltInComponent.PREFAB_PART.isOn(components) ? "part" : null;
        return new HierarchyRow(entity, name, 0, false, null, 0, state, prefab);
    }

    int depth() {
        return under == null ? 0 : under.depth();
    }

    @Nullable
    String parent() {
        return under == null ? null : under.entity;
    }
}
