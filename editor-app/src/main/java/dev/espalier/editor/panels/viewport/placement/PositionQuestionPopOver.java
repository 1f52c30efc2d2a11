package dev.espalier.editor.panels.viewport.placement;

import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.editor.panels.viewport.grid.SnapPopOver;
import dev.espalier.editor.panels.viewport.mapping.PositionBinding;
import dev.espalier.editor.panels.viewport.mapping.PositionFieldGuesser;
import dev.espalier.editor.ui.widgets.FormPopOver;
import dev.espalier.editor.ui.widgets.SearchableChoiceBox;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** Asks which fields move a thing that the game draws. The scale is worked out for each choice, and can be changed. */
final class PositionQuestionPopOver extends FormPopOver {

    /** A field and its unit; with no field, the thing cannot be turned. */
    private record AngleChoice(@Nullable FieldPath path, String unit) {

        @Override
        public String toString() {
            return path == null ? "None" : path + ", in " + unit;
        }
    }

    private final ObjectProperty<ComponentNumbers> component = new SimpleObjectProperty<>();
    private final ObjectProperty<FieldPath> x = new SimpleObjectProperty<>();
    private final ObjectProperty<FieldPath> y = new SimpleObjectProperty<>();
    private final ObjectProperty<AngleChoice> angle = new SimpleObjectProperty<>();
    private final TextField scale = Widgets.textField("Drawn units for each unit of the fields", "");

    /** Each component must have two numbers. */
    PositionQuestionPopOver(
            String name,
            List<ComponentNumbers> components,
            List<DrawnSample> samples,
            List<PositionBinding> known,
            Consumer<PositionBinding> answer) {
        super(
                "Which fields move " + name + "?",
                "This is remembered for the game, and holds for every entity with the component.",
                "Use These",
                380);
        row("Component", () -> components, component).setConverter(Widgets.converter(ComponentNumbers::key));
        row("Horizontal (x)", this::paths, x);
        row("Vertical (y)", this::paths, y);
        row("Rotation", this::angles, angle);
        validation.check(form.row("Scale", scale), this::scale);
        component.subscribe((before, now) -> {
            PositionFields likeliest = now.pairs().stream()
                    .max(Comparator.comparingInt(PositionFieldGuesser::scoreAmongFitting))
                    .orElseGet(() -> new PositionFields(now.type(), paths().get(0), paths().get(1)));
            x.set(likeliest.x());
            y.set(likeliest.y());
            angle.set(angles().get(0));
            measure(samples);
        });
        List.of(x, y).forEach(field -> field.subscribe((before, now) -> measure(samples)));
        component.set(components.get(0));
        for (int i = known.size() - 1; i >= 0; i--) {
            suggest(components, known.get(i));
        }
        onConfirm(() -> answer.accept(binding(known)));
    }

    private void suggest(List<ComponentNumbers> components, PositionBinding binding) {
        for (ComponentNumbers each : components) {
            if (each.type().equals(binding.fields().type())) {
                component.set(each);
                x.set(binding.fields().x());
                y.set(binding.fields().y());
                scale.setText(SnapPopOver.text(binding.scale()));
                if (binding.others().get("rotation") instanceof Value.Text path
                        && binding.others().get("angle") instanceof Value.Text unit) {
                    angle.set(new AngleChoice(FieldPath.parse(path.value()), unit.value()));
                }
            }
        }
    }

    private void measure(List<DrawnSample> samples) {
        if (x.get() != null && y.get() != null) {
            PositionFit fit = PositionFit.of(fields(), component.get().key(), samples);
            scale.setText(SnapPopOver.text(fit.holds() ? fit.scale() : 1));
        }
    }

    private PositionFields fields() {
        return new PositionFields(component.get().type(), x.get(), y.get());
    }

    private PositionBinding binding(List<PositionBinding> known) {
        Value.Struct others = known.stream()
                .filter(it -> it.fields().equals(fields()))
                .map(it -> it.others().without("rotation").without("angle"))
                .findFirst()
                .orElseGet(() -> Value.struct().build());
        FieldPath turn = angle.get().path;
        if (turn != null) {
            others = others.with("rotation", Value.of(turn.toString())).with("angle", Value.of(angle.get().unit));
        }
        return new PositionBinding(fields(), scale(), component.get().isInBody(x.get()), others);
    }

    private double scale() {
        double number;
        try {
            number = new BigDecimal(scale.getText().strip()).doubleValue();
        } catch (NumberFormatException e) {
            number = Double.NaN;
        }
        if (!(number > 0 && Double.isFinite(number))) {
            throw new IllegalArgumentException("The scale needs a number above 0");
        }
        return number;
    }

    private List<FieldPath> paths() {
        return List.copyOf(component.get().paths());
    }

    private List<AngleChoice> angles() {
        List<AngleChoice> choices = new ArrayList<>(List.of(new AngleChoice(null, "")));
        for (FieldPath path : paths()) {
            choices.addAll(List.of(new AngleChoice(path, "degrees"), new AngleChoice(path, "radians")));
        }
        return choices;
    }

    private <T> ComboBox<T> row(String title, Supplier<List<T>> choices, ObjectProperty<T> value) {
        return form.row(title, Widgets.stretch(SearchableChoiceBox.of(title, choices, value)));
    }
}
