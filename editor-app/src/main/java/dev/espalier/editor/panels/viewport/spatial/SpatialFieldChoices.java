package dev.espalier.editor.panels.viewport.spatial;

import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.annotation.Spatial;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What the user has said about fields that have no annotation. It is kept in the project, or else with the scene's view
 * settings.
 */
final class SpatialFieldChoices {
    private static final String KEY = "spatial";
    private static final String MENU = "Show in the Viewport";

    private final WorldSession session;
    private final Runnable changed;

    /** Choices that were made since the project was last read. */
    private Value.Struct recent = ValueTrees.EMPTY;

    SpatialFieldChoices(WorldSession session, Runnable changed) {
        this.session = session;
        this.changed = changed;
    }

    static Spatial.Form formOf(Value.Struct choice) {
        return Stream.of(Spatial.Form.values())
                .filter(form -> choice.get("form").equals(Value.of(nameOf(form))))
                .findFirst()
                .orElse(Spatial.Form.NONE);
    }

    private static String nameOf(Spatial.Form form) {
        return form.name().toLowerCase(Locale.ROOT);
    }

    private static Value.Struct struct(Value value) {
        return value instanceof Value.Struct struct ? struct : ValueTrees.EMPTY;
    }

    /** By a field's place, such as {@code Guard.route}. */
    Value.Struct all() {
        return Value.struct().putAll(keptIn(session)).putAll(recent).build();
    }

    static Value.Struct keptIn(WorldSession session) {
        return struct(session.project()
                .getValue()
                .map(project -> project.settings().toValue().get(KEY))
                .orElseGet(() -> session.viewState().get(KEY)));
    }

    void projectChanged() {
        recent = ValueTrees.EMPTY;
    }

    List<FieldActions.Action> actions(SpatialFieldFinder finder, FieldActions.Target target) {
        List<FieldActions.Action> actions = new ArrayList<>();
        String place = ValueTrees.place(target.component(), target.path());
        for (Spatial.Form form : finder.possibleForms(target.component(), target.path())) {
            String title = (form == Spatial.Form.AREA ? "As an " : "As a ") + nameOf(form);
            boolean radius = form == Spatial.Form.RADIUS;
            actions.add(action(radius ? title : title + " in the level", place, form, false));
            if (!radius) {
                actions.add(action(title + " measured from the entity", place, form, true));
            }
        }
        if (!actions.isEmpty() && finder.at(target.component(), target.path()) != null) {
            actions.add(action("Not at all", place, Spatial.Form.NONE, false));
        }
        return actions;
    }

    private FieldActions.Action action(String title, String place, Spatial.Form form, boolean relative) {
        Value.Struct plain = Value.struct().put("form", nameOf(form)).build();
        Value choice = relative ? plain.with("relative", Value.of(true)) : plain;
        return new FieldActions.Action(MENU, title, !all().get(place).equals(choice), () -> keep(place, choice));
    }

    private void keep(String place, Value choice) {
        recent = recent.with(place, choice);
        session.project()
                .getValue()
                .ifPresentOrElse(
                        project -> session.reportFailure(
                                "Could not keep that in the project", UserFeedback.quietly(progress -> {
                                    ProjectFiles.update(
                                            project.file(),
                                            old -> old.with(
                                                    KEY,
                                                    struct(old.toValue().get(KEY))
                                                            .with(place, choice)));
                                    return true;
                                })),
                        () -> session.viewState().put(KEY, all()));
        changed.run();
    }
}
