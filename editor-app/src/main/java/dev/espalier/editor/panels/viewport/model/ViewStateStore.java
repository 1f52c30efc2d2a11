package dev.espalier.editor.panels.viewport.model;

import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.ViewportIds;
import dev.espalier.editor.document.project.SceneViewState;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;

/** Keeps the camera, the switches, and what is hidden and locked in the user's view state of the scene. */
public final class ViewStateStore {
    private static final String HIDDEN = "hidden";
    private static final String LOCKED = "locked";

    private final WorldSession session;
    private final SceneViewState state;
    private final LatestSubscription following = new LatestSubscription();
    private final LatestTaskRunner lookups = new LatestTaskRunner();

    public ViewStateStore(WorldSession session, ViewportModel model) {
        this.session = session;
        state = session.viewState();
        Map.of(
                        "grid",
                        model.grid,
                        "labels",
                        model.labels,
                        "allLabels",
                        model.allLabels,
                        "arrows",
                        model.arrows,
                        "bodies",
                        model.bodies,
                        "animations",
                        model.presenter.clock.playing,
                        "parallax",
                        model.presenter.parallax,
                        "snapping",
                        model.snapping)
                .forEach(this::keep);
        model.snap.set(SnapSettings.fromValue(state.get("snap")));
        model.snap.addListener((property, before, now) -> state.put("snap", now.toValue()));
        if (state.get("camera") instanceof Value.Struct it && SnapSettings.number(it, "zoom") > 0) {
            model.framing.restore(
                    SnapSettings.number(it, "x"), SnapSettings.number(it, "y"), SnapSettings.number(it, "zoom"));
        }
        model.camera.addListener((property, before, now) -> {
            if (model.framing.isSteered()) {
                state.put(
                        "camera",
                        Value.struct()
                                .put("x", Value.of(now.x()))
                                .put("y", Value.of(now.y()))
                                .put("zoom", Value.of(now.zoom()))
                                .build());
            }
        });
        session.hiddenAndLocked().onUserChange(this::note);
        follow();
    }

    private void keep(String key, BooleanProperty on) {
        if (state.get(key) instanceof Value.Bool stored) {
            on.set(stored.value());
        }
        on.addListener((property, before, now) -> state.put(key, Value.of(now)));
    }

    private Set<String> ids(String key) {
        return state.get(key) instanceof Value.Items list
                ? list.items().stream()
                        .filter(Value.Text.class::isInstance)
                        .map(Value::asText)
                        .collect(Collectors.toSet())
                : Set.of();
    }

    /** A file that is read again may give its entities other handles. A running game keeps them, and is not asked. */
    private void follow() {
        Set<String> hidden = ids(HIDDEN);
        Set<String> locked = ids(LOCKED);
        List<String> all = Stream.concat(hidden.stream(), locked.stream()).toList();
        following.restart(
                !all.isEmpty() && SessionCapabilities.mayBeFile(session.info().getValue()),
                () -> session.watch(
                        new ViewportIds(all, List.of()),
                        found -> {
                            session.hiddenAndLocked().set(handles(found, hidden), handles(found, locked));
                        },
                        failure -> session.report("Could not find what was hidden or locked", failure)));
    }

    private static Set<Long> handles(Map<String, String> found, Set<String> ids) {
        return found.entrySet().stream()
                .filter(each -> ids.contains(each.getValue()))
                .map(each -> HandleBits.parse(each.getKey()))
                .collect(Collectors.toSet());
    }

    private void note() {
        close();
        Set<Long> hidden = session.hiddenAndLocked().hidden();
        Set<Long> locked = session.hiddenAndLocked().locked();
        lookups.run(() -> session.call(new ViewportIds(
                        List.of(),
                        Stream.concat(hidden.stream(), locked.stream()).toList()))
                .thenAccept(found -> {
                    if (!lookups.isOutdated()) {
                        state.put(HIDDEN, idsOf(found, hidden));
                        state.put(LOCKED, idsOf(found, locked));
                        follow();
                    }
                }));
    }

    private static Value idsOf(Map<String, String> found, Set<Long> entities) {
        return Value.items(entities.stream()
                .sorted()
                .map(entity -> found.get(HandleBits.text(entity)))
                .filter(Objects::nonNull)
                .map(Value::of)
                .toList());
    }

    public void close() {
        lookups.cancel();
        following.close();
    }
}
