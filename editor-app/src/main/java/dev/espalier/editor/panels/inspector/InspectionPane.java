package dev.espalier.editor.panels.inspector;

import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.panels.fields.view.ChangeHighlighter;
import dev.espalier.editor.panels.fields.view.FieldRow;
import dev.espalier.editor.ui.theme.EditorTheme;
import java.util.List;
import java.util.function.Consumer;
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
    private static final Duration SWAP_TIMEOUT = Duration.millis(250);

    private final ChangeHighlighter flashes = new ChangeHighlighter();
    private final PauseTransition wait = new PauseTransition(SWAP_TIMEOUT);
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final BooleanProperty filled = new SimpleBooleanProperty();
    private final IntegerProperty refreshes = new SimpleIntegerProperty();
    private @Nullable InspectionView view;
    private @Nullable Consumer<InspectionView> wanted;

    InspectionPane(String name) {
        getStyleClass().addAll("inspector", "fields");
        getStylesheets()
                .addAll(List.of(
                        EditorTheme.sheet(FieldRow.class, "fields.css"),
                        EditorTheme.sheet(InspectionPane.class, "inspector.css")));
        setAccessibleText(name);
        setPrefWidth(320);
        setMinSize(240, 0);
    }

    void show(InspectionModel inspection) {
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
        wanted = ready -> ready.reveal(component);
        point();
    }

    private void point() {
        if (wanted != null && view != null && filled.get() && !view.isMouseTransparent()) {
            Consumer<InspectionView> action = wanted;
            wanted = null;
            action.accept(view);
        }
    }

    void setShown(boolean now) {
        shown.set(now);
        if (!now) {
            flashes.clear();
            wanted = null;
        }
    }

    /** Changes whenever the inspection has. */
    Observable refreshes() {
        return refreshes;
    }

    /** A hidden pane has not read the entities, so it assumes that adding is possible. */
    ObservableBooleanValue canAdd() {
        return shown.not().or(filled);
    }

    /** Opens the feature's picker, as soon as the view has its values. */
    void pick(BuiltInComponent feature) {
        wanted = ready -> ready.pick(feature);
        point();
    }

    /** Opens the list of types, as soon as the view has its values. */
    void openAdder() {
        wanted = InspectionView::openAdder;
        point();
    }
}
