package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.editor.document.session.PrefabHost;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.ArtLibrary;
import dev.espalier.editor.panels.fields.FieldFoldState;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.value.ChangeListener;

/** Keeps an {@link InspectionModel} of whatever is selected, while the panel is shown. */
final class SelectionFollower {
    private final WorldSession session;
    private final PrefabHost prefabs;
    private final FieldFoldState folds;
    private final ArtLibrary art;
    private final Consumer<InspectionModel> replaced;
    private final ChangeListener<List<String>> onSelection = (source, before, now) -> follow();
    private final ChangeListener<Object> onOtherWorld = (source, before, now) -> forgetDestroyed();
    private InspectionModel current;
    private final LatestSubscription dead = new LatestSubscription();
    private boolean shown;

    SelectionFollower(
            WorldSession session, PrefabHost prefabs, FieldFoldState folds, Consumer<InspectionModel> replaced) {
        this.prefabs = prefabs;
        this.session = session;
        this.folds = folds;
        art = new ArtLibrary(session);
        this.replaced = replaced;
        current = new InspectionModel(session, prefabs, folds, art, List.of());
        replaced.accept(current);
        session.source().addListener(onOtherWorld);
    }

    InspectionModel current() {
        return current;
    }

    void setShown(boolean now) {
        if (shown == now) {
            return;
        }
        shown = now;
        current.follow(now);
        current.relations().update();
        current.overrides().update();
        if (now) {
            session.selection().entities().addListener(onSelection);
            follow();
        } else {
            session.selection().entities().removeListener(onSelection);
        }
    }

    void close() {
        setShown(false);
        dead.close();
        session.source().removeListener(onOtherWorld);
        current.close();
    }

    /**
     * The selection also shrinks when entities die. That must neither send half-typed text nor clear the panel without
     * an explanation, so the inspection continues with the remaining entities.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Without an answer, it is taken as the user's own change.
    private void follow() {
        List<String> selected = session.selection().get();
        List<String> before = current.subjects().entities();
        if (selected.equals(before)) {
            return;
        }
        Set<String> dropped = new HashSet<>(before);
        selected.forEach(dropped::remove);
        if (dropped.isEmpty() || dropped.size() + selected.size() != before.size()) {
            replace(selected);
            return;
        }
        InspectionModel asked = current;
        List<String> sample = dropped.stream().limit(InspectedEntities.WATCHED).toList();
        asked.subjects().read(sample).whenComplete((alive, failure) -> {
            if (shown
                    && asked.equals(current)
                    && selected.equals(session.selection().get())) {
                if (failure == null && alive.isEmpty()) {
                    asked.subjects().retain(selected);
                    if (selected.isEmpty()) {
                        awaitReturn(sample);
                    }
                } else {
                    replace(selected);
                }
            }
        });
    }

    /** An undo or a restore brings entities back under the same handles. */
    private void awaitReturn(List<String> entities) {
        dead.set(session.watch(
                new WorldGetAll(entities),
                alive -> {
                    if (!alive.isEmpty()) {
                        forgetDestroyed();
                    }
                },
                shownByTheBanner -> {}));
    }

    /** Forgets that the last selected entity died, which is true only of one world at one time. */
    private void forgetDestroyed() {
        if (current.subjects().entities().isEmpty() && current.subjects().isKnown()) {
            replace(List.of());
        }
    }

    private void replace(List<String> selected) {
        dead.close();
        current.close();
        current = new InspectionModel(session, prefabs, folds, art, selected);
        replaced.accept(current);
        current.follow(true);
    }
}
