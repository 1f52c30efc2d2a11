package dev.espalier.editor.panels.objects;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.MethodRow;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectAddress;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectCall;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectMethods;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSearch;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ParameterRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.EditFailures;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.FieldText;
import dev.espalier.editor.panels.fields.LocalValueBinding;
import dev.espalier.editor.panels.fields.view.ChangeHighlighter;
import dev.espalier.editor.panels.fields.view.FieldRow;
import dev.espalier.editor.panels.objects.FormFieldHost.Description;
import dev.espalier.editor.ui.widgets.SearchableChoiceBox;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Picks one of an object's methods, takes its arguments, calls it, and shows the result or the exception. */
final class MethodCallForm extends VBox {
    /** One argument's editor. Its value is null while what was typed is not valid. */
    private record Argument(Node node, Runnable refresh, Supplier<@Nullable Value> value) {}

    /** An object of the game's to pass, or none. */
    private record Candidate(String title, Value value) {}

    private final WorldSession session;
    private final ObjectAddress address;
    private final ChangeHighlighter flashes;
    private final SearchableChoiceBox<MethodRow> choice;
    private final VBox argumentRows = new VBox();
    private final Button call;
    private final Label outcome = Widgets.hiddenWhileEmpty(Widgets.named(Widgets.paragraph(""), "Outcome of the call"));
    private List<MethodRow> methods = List.of();
    private List<Argument> arguments = List.of();
    private @Nullable MethodRow chosen;
    private boolean calling;

    @SuppressWarnings("FutureReturnValueIgnored") // A failure is shown in the form.
    MethodCallForm(WorldSession session, ObjectAddress address, ChangeHighlighter flashes, Runnable close) {
        this.session = session;
        this.address = address;
        this.flashes = flashes;
        choice = Widgets.stretch(new SearchableChoiceBox<>("Method", () -> methods, this::choose));
        choice.setConverter(Widgets.converter(MethodCallForm::titleOf));
        choice.setPromptText("Choose a method");
        choice.setMinWidth(0);
        call = Widgets.styled(Widgets.button("Call", this::call), Styles.ACCENT);
        call.setMinWidth(USE_PREF_SIZE);
        getStyleClass().add("method-call");
        getChildren()
                .addAll(
                        Widgets.row("parts", choice, Widgets.toolButton(Feather.X, "Close the call form", close)),
                        argumentRows,
                        Widgets.row("call-row", call, Widgets.paragraph("A call cannot be undone.", "muted")),
                        outcome);
        session.call(new ObjectMethods(address.root(), address.path())).whenComplete((found, failure) -> {
            methods = failure == null ? found : List.of();
            if (methods.isEmpty()) {
                show(
                        failure == null ? "It has no method of the game's or of libGDX." : ObjectTree.explain(failure),
                        true);
            }
            refresh();
        });
    }

    private static String titleOf(MethodRow method) {
        return method.parameters().stream()
                .map(parameter -> ObjectNode.shortName(parameter.type()))
                .collect(Collectors.joining(
                        ", ", method.name() + "(", method.returns().equals("void") ? ")" : "): " + method.returns()));
    }

    private void choose(MethodRow method) {
        chosen = method;
        choice.display(method);
        arguments = method.parameters().stream()
                .map(parameter -> parameter.form() == null ? objectArgument(parameter) : valueArgument(parameter))
                .toList();
        argumentRows.getChildren().setAll(arguments.stream().map(Argument::node).toList());
        show("", false);
        refresh();
    }

    private Argument valueArgument(ParameterRow parameter) {
        Description about = new Description(
                parameter.name(),
                parameter.type(),
                parameter.type(),
                parameter.form(),
                Description.keysOf(parameter.form(), parameter.blank()),
                true);
        FormFieldHost host = new FormFieldHost(session, about, this::refresh);
        LocalValueBinding binding = new LocalValueBinding(parameter.blank(), host::foundName, value -> refresh());
        FieldModel field = host.field(binding, "Argument " + parameter.name());
        FieldRow row = new FieldRow(field, 0, flashes);
        Runnable refresh = () -> {
            field.update(List.of(binding.value()));
            row.refresh();
        };
        return new Argument(row, refresh, () -> {
            List<FieldModel> boxes = Stream.concat(Stream.of(field), field.children().shown().stream())
                    .toList();
            boxes.forEach(box -> box.entry().leave());
            return boxes.stream().anyMatch(box -> box.entry().isDirty()) ? null : binding.value();
        });
    }

    /** Offers the nearest objects of the parameter's type that the game has. */
    private Argument objectArgument(ParameterRow parameter) {
        List<Candidate> candidates = new ArrayList<>(List.of(new Candidate("null", Value.ofNull())));
        Property<Candidate> picked = new SimpleObjectProperty<>(candidates.get(0));
        SearchableChoiceBox<Candidate> box =
                Widgets.stretch(SearchableChoiceBox.of("Argument " + parameter.name(), () -> candidates, picked));
        box.setConverter(Widgets.converter(Candidate::title));
        box.setMinWidth(0);
        box.setDisable(true);
        Label count = Widgets.wholeLabel("Searching…", "muted");
        session.reportFailure(
                "Could not look for a " + ObjectNode.shortName(parameter.type()),
                session.call(new ObjectSearch("", parameter.type()))
                        .thenCompose(result -> candidatesAt(result.found()))
                        .thenAccept(candidates::addAll)
                        .whenComplete((done, failure) -> {
                            count.setText((candidates.size() - 1) + " found");
                            box.setDisable(false);
                        }));
        return new Argument(
                Widgets.row("object-argument", Widgets.wholeLabel(parameter.name(), "muted"), box, count),
                () -> {},
                () -> picked.getValue().value());
    }

    /** What an entity holds goes by the entity's name. */
    private CompletableFuture<List<Candidate>> candidatesAt(List<ObjectAddress> places) {
        List<String> entities = places.stream()
                .map(ObjectAddress::root)
                .filter(ObjectMessages::isEntity)
                .distinct()
                .toList();
        return session.call(new WorldGetAll(entities)).thenApply(details -> {
            Map<String, String> names = new HashMap<>();
            details.stream().filter(it -> it.name() != null).forEach(it -> names.put(it.entity(), it.name() + " "));
            return places.stream()
                    .map(place -> new Candidate(
                            names.getOrDefault(place.root(), "") + ObjectNode.titleOf(place),
                            Value.struct()
                                    .put(ObjectMessages.ROOT_KEY, place.root())
                                    .put("path", place.path().toString())
                                    .build()))
                    .toList();
        });
    }

    void refresh() {
        arguments.forEach(argument -> argument.refresh().run());
        choice.setDisable(methods.isEmpty());
        call.setDisable(chosen == null || calling || !session.editable().get());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Both outcomes are shown in the form.
    private void call() {
        List<Value> values = arguments.stream()
                .map(argument -> argument.value().get())
                .filter(Objects::nonNull)
                .toList();
        if (values.size() < arguments.size()) {
            show("Correct the argument first.", true);
            return;
        }
        MethodRow method = Objects.requireNonNull(chosen);
        calling = true;
        refresh();
        session.call(new ObjectCall(address.root(), address.path(), method.signature(), values))
                .whenComplete((done, failure) -> {
                    calling = false;
                    if (failure != null) {
                        show(EditFailures.explain(failure), true);
                    } else {
                        show(
                                method.returns().equals("void")
                                        ? "Done"
                                        : "Result: "
                                                + FieldText.format(
                                                        session.schema().getValue(), Kind.Scalar.ANY, done.result()),
                                false);
                    }
                    refresh();
                });
    }

    private void show(String text, boolean failed) {
        outcome.setText(text);
        outcome.getStyleClass().setAll("label", failed ? Styles.DANGER : Styles.SUCCESS);
    }
}
