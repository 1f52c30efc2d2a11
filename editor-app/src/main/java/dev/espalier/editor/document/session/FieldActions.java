package dev.espalier.editor.document.session;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectAddress;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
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

    /** A field of any other of a running game's objects, whose menu is opening. */
    public record ObjectTarget(ObjectAddress address, String title, Value value) {}

    /** One item of the menu, or of one of its submenus. */
    public record Action(@Nullable String submenu, String title, boolean enabled, Runnable run) {}

    /** A button under the fields of the components of some types. It acts on the selection. */
    public record ComponentButton(Predicate<TypeDef> types, String title, Runnable run) {}

    /** Lets the user set some fields by clicking in the viewport. */
    public interface FieldDrawer {
        boolean draws(String component, FieldPath path);

        void draw(String entity, String component, FieldPath path);
    }

    private final List<FieldDrawer> drawers = new ArrayList<>();
    private final List<ComponentButton> buttons = new ArrayList<>();
    private final List<Function<Target, List<Action>>> sources = new ArrayList<>();
    private final List<Function<ObjectTarget, List<Action>>> objectSources = new ArrayList<>();

    /** Adds a source of items, for as long as the tab lives. */
    public void offer(Function<Target, List<Action>> source) {
        sources.add(source);
    }

    public List<Action> of(Target target) {
        return sources.stream().flatMap(source -> source.apply(target).stream()).toList();
    }

    public void offer(ComponentButton button) {
        buttons.add(button);
    }

    public void offer(FieldDrawer drawer) {
        drawers.add(drawer);
    }

    /** What starts the drawing of an entity's field, if it can be drawn. */
    public Optional<Runnable> drawing(String entity, String component, FieldPath path) {
        return drawers.stream()
                .filter(drawer -> drawer.draws(component, path))
                .findFirst()
                .map(drawer -> () -> drawer.draw(entity, component, path));
    }

    public List<ComponentButton> buttonsFor(TypeDef type) {
        return buttons.stream().filter(it -> it.types.test(type)).toList();
    }

    public void offerForObjects(Function<ObjectTarget, List<Action>> source) {
        objectSources.add(source);
    }

    public List<Action> of(ObjectTarget target) {
        return objectSources.stream()
                .flatMap(source -> source.apply(target).stream())
                .toList();
    }
}
