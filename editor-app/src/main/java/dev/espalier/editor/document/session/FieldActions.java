package dev.espalier.editor.document.session;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The actions that other panels add to the menu of a component's field. */
public final class FieldActions {
    /**
     * The field whose menu is opening.
     *
     * @param entities each one's display name, by handle; {@code globals} is the only one for a global
     * @param value the first entity's
     */
    public record Target(Map<String, String> entities, String component, FieldPath path, Value value) {}

    /** One item of the menu, or of one of its submenus. */
    public record Action(@Nullable String submenu, String title, boolean enabled, Runnable run) {}

    private final List<Function<Target, List<Action>>> sources = new ArrayList<>();

    /** Adds a source of items, for as long as the tab lives. */
    public void offer(Function<Target, List<Action>> source) {
        sources.add(source);
    }

    public List<Action> of(Target target) {
        return sources.stream().flatMap(source -> source.apply(target).stream()).toList();
    }
}
