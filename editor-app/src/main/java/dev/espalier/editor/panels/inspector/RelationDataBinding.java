package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.fields.FieldBinding;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes the data of one relation pair. */
record RelationDataBinding(InspectionModel inspection, List<String> key) implements FieldBinding {
    @Override
    public CompletableFuture<Void> set(String label, FieldPath path, Value value) {
        return change(label, path, old -> value);
    }

    @Override
    public CompletableFuture<Void> change(String label, FieldPath path, UnaryOperator<Value> change) {
        return inspection.writer().rewrite(label, target -> edits(target, path, change));
    }

    @Override
    public Drag drag(String label, FieldPath path, Consumer<Throwable> failed) {
        return inspection.writer().drag(label, (target, move) -> edits(target, path, move), failed);
    }

    private List<Edit> edits(EntityDetail target, FieldPath path, UnaryOperator<Value> change) {
        return InspectedRelation.in(target.entity(), target.components()).stream()
                .filter(link -> link.key().equals(key))
                .map(link -> Edit.relate(
                        link.source(),
                        link.relation(),
                        link.target(),
                        path.set(link.data(), change.apply(path.get(link.data())))))
                .toList();
    }

    @Override
    public @Nullable String nameOf(String entity) {
        return inspection.subjects().nameOf(entity);
    }
}
