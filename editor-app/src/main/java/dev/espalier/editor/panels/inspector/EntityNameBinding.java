package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.fields.FieldBinding;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Lets an entity's name be edited as a text field is. The empty text takes the name away. */
record EntityNameBinding(InspectorEditWriter writer) implements FieldBinding {

    @Override
    public CompletableFuture<Void> set(String label, FieldPath path, Value value) {
        return writer.write("Rename", target -> rename(target.entity(), value));
    }

    @Override
    public CompletableFuture<Void> change(String label, FieldPath path, UnaryOperator<Value> change) {
        return writer.rewrite("Rename", target -> rename(target.entity(), change.apply(Value.of(target.name()))));
    }

    @Override
    public Drag drag(String label, FieldPath path, Consumer<Throwable> failed) {
        return writer.drag(
                "Rename", (target, move) -> rename(target.entity(), move.apply(Value.of(target.name()))), failed);
    }

    @Override
    public String nameOf(String entity) {
        return entity;
    }

    private static List<Edit> rename(String entity, Value name) {
        return List.of(Edit.rename(entity, name.isNull() || name.asText().isBlank() ? null : name.asText()));
    }
}
