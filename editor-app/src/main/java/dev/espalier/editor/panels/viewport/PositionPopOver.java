package dev.espalier.editor.panels.viewport;

import dev.espalier.ecs.internal.inspect.viewport.NumericComponentType;
import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.editor.ui.widgets.FormPopOver;
import dev.espalier.editor.ui.widgets.SearchableChoiceBox;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.value.FieldPath;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.ComboBox;

/** Asks which component, and which two of its numbers, to plot. The frame must offer at least one. */
final class PositionPopOver extends FormPopOver {
    private final ObjectProperty<NumericComponentType> type = new SimpleObjectProperty<>();
    private final ObjectProperty<FieldPath> x = new SimpleObjectProperty<>();
    private final ObjectProperty<FieldPath> y = new SimpleObjectProperty<>();

    PositionPopOver(ViewportFrame frame, Consumer<PositionFields> plot) {
        super("Plot positions", "", "Plot", 340);
        row("Component", frame::types, type).setConverter(Widgets.converter(NumericComponentType::title));
        row("Horizontal (x)", this::fields, x);
        row("Vertical (y)", this::fields, y);
        type.subscribe((before, now) -> {
            x.set(fields().get(0));
            y.set(fields().get(1));
        });
        PositionFields now = frame.position();
        NumericComponentType plotted = now == null ? null : frame.type(now.type());
        type.set(plotted == null ? frame.types().get(0) : plotted);
        if (now != null && plotted != null) {
            x.set(now.x());
            y.set(now.y());
        }
        onConfirm(() -> plot.accept(new PositionFields(type.get().name(), x.get(), y.get())));
    }

    private List<FieldPath> fields() {
        return List.copyOf(type.get().fields().keySet());
    }

    private <T> ComboBox<T> row(String title, Supplier<List<T>> choices, ObjectProperty<T> value) {
        return form.row(title, Widgets.stretch(SearchableChoiceBox.of(title, choices, value)));
    }
}
