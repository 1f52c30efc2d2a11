package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.InvokeResult;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldInvoke;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.BlankValues;
import dev.espalier.editor.panels.fields.EditFailures;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.FieldText;
import dev.espalier.editor.panels.fields.LocalValueBinding;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A component's editor action: its arguments, and its last result. */
final class ComponentActionModel {
    private final InspectionModel inspection;
    private final String component;
    private final TypeDef.Action action;
    private final List<LocalValueBinding> arguments = new ArrayList<>();
    private final List<FieldModel> parameters = new ArrayList<>();
    private String outcome = "";
    private boolean failed;

    ComponentActionModel(InspectionModel inspection, String component, TypeDef.Action action) {
        this.inspection = inspection;
        this.component = component;
        this.action = action;
        for (FieldDef parameter : action.parameters()) {
            LocalValueBinding argument = new LocalValueBinding(
                    BlankValues.argument(inspection.schema(), parameter),
                    inspection::foundName,
                    value -> inspection.changed());
            arguments.add(argument);
            parameters.add(FieldModel.parameter(inspection, argument, name() + " " + parameter.name(), parameter));
        }
    }

    void update() {
        for (int i = 0; i < parameters.size(); i++) {
            parameters.get(i).update(List.of(arguments.get(i).value()));
        }
    }

    String title() {
        return action.name();
    }

    String name() {
        return component + " " + action.name();
    }

    String tooltip() {
        return action.tooltip();
    }

    List<FieldModel> parameters() {
        return parameters;
    }

    /** The result, or why there is none. */
    String outcome() {
        return outcome;
    }

    boolean hasFailed() {
        return failed;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Both outcomes are shown under the button.
    void invoke() {
        parameters.forEach(parameter -> parameter.entry().leave());
        if (parameters.stream().anyMatch(parameter -> parameter.entry().isDirty())) {
            show("Correct the argument first.", true);
        } else if (inspection.subjects().isCapped()) {
            show("An action runs on at most " + InspectedEntities.WATCHED + " entities at once.", true);
        } else {
            List<Value> given = arguments.stream().map(LocalValueBinding::value).toList();
            List<WorldInvoke> calls = inspection.subjects().details().stream()
                    .map(EntityDetail::entity)
                    .map(entity -> new WorldInvoke(entity, component, action.name(), given))
                    .toList();
            inspection.writer().inTurn(() -> perform(calls)).whenComplete((results, failure) -> {
                show(failure == null ? describe(results) : EditFailures.explain(failure), failure != null);
            });
        }
    }

    private CompletableFuture<List<InvokeResult>> perform(List<WorldInvoke> calls) {
        WorldSession session = inspection.session();
        if (calls.size() == 1) {
            return session.perform(name(), calls.get(0), InvokeResult::undo).thenApply(List::of);
        }
        List<InvokeResult> done = new ArrayList<>();
        CompletableFuture<?> all = CompletableFuture.completedFuture(true);
        for (WorldInvoke call : calls) {
            all = all.thenCompose(before -> session.call(call)).thenAccept(done::add);
        }
        // The protocol invokes one entity at a time. Those that ran, even if a later one failed, become one step.
        CompletableFuture<?> ran = all;
        return ran.handle((finished, failure) -> done)
                .thenCompose(results -> session.perform(
                        InspectorEditWriter.counted(name(), done.size()), new WorldInfo(), info -> undo(done)))
                .thenCompose(recorded -> ran.thenApply(finished -> done));
    }

    private static List<Edit> undo(List<InvokeResult> done) {
        List<Edit> edits = new ArrayList<>();
        done.forEach(invoked -> edits.addAll(0, invoked.undo()));
        return edits;
    }

    private String describe(List<InvokeResult> results) {
        List<String> texts = results.stream()
                .map(InvokeResult::result)
                .filter(result -> !result.isNull())
                .map(result -> FieldText.format(inspection.schema(), Kind.Scalar.ANY, result))
                .distinct()
                .toList();
        return texts.isEmpty() ? "Done" : "Result: " + String.join(", ", texts);
    }

    private void show(String text, boolean failure) {
        outcome = text;
        failed = failure;
        inspection.changed();
    }
}
