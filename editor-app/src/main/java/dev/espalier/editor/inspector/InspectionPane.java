package dev.espalier.editor.inspector;

import dev.espalier.editor.builtin.BuiltIn;
import dev.espalier.editor.fields.view.Controls;
import dev.espalier.editor.fields.view.Flashes;
import dev.espalier.editor.theme.Theme;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.beans.Observable;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Holds the view of the present inspection. The one before stays until the new one has values, to avoid a blink. */
final class InspectionPane extends StackPane {
    private static final Duration PATIENCE = Duration.millis(250);

    private final Flashes flashes = new Flashes();
    private final PauseTransition wait = new PauseTransition(PATIENCE);
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final BooleanProperty filled = new SimpleBooleanProperty();
    private final IntegerProperty refreshes = new SimpleIntegerProperty();
    private @Nullable InspectionView view;
    private @Nullable String wanted;

    InspectionPane(String name) {
        getStyleClass().addAll("inspector", "fields");
        getStylesheets().addAll(List.of(Controls.styleSheet(), Theme.sheet(InspectionPane.class, "inspector.css")));
        setAccessibleText(name);
        setPrefWidth(320);
        setMinSize(240, 0);
    }

    void show(Inspection inspection) {
        InspectionView next = new InspectionView(inspection, flashes);
        Runnable refresh = () -> {
            wait.stop();
            next.refresh();
            refreshes.set(refreshes.get() + 1);
            filled.set(inspection.absence().isEmpty());
            if (!next.equals(view)) {
                InspectionView before = view;
                view = next;
                getChildren().setAll(List.of(next));
                if (before != null) {
                    next.scrollLike(before);
                }
            }
            point();
        };
        inspection.onChange(refresh);
        if (view == null || inspection.subjects().entities().isEmpty()) {
            refresh.run();
        } else {
            view.setMouseTransparent(true);
            filled.set(false);
            wait.setOnFinished(event -> refresh.run());
            wait.playFromStart();
        }
    }

    /** Shows a component, as soon as the view of the present selection has it. */
    void pointAt(String component) {
        wanted = component;
        point();
    }

    private void point() {
        if (wanted != null && view != null && filled.get() && !view.isMouseTransparent()) {
            String component = wanted;
            wanted = null;
            view.reveal(component);
        }
    }

    void setShown(boolean now) {
        shown.set(now);
        if (!now) {
            flashes.clear();
        }
    }

    /** Changes whenever the inspection has. */
    Observable refreshes() {
        return refreshes;
    }

    ObservableBooleanValue canAdd() {
        return shown.and(filled);
    }

    void pick(BuiltIn feature) {
        if (view != null) {
            view.pick(feature);
        }
    }

    void openAdder() {
        if (view != null) {
            view.openAdder();
        }
    }
}
