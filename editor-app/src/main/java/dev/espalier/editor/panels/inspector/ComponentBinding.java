package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.fields.ArtChoices;
import dev.espalier.editor.panels.fields.FieldBinding;
import dev.espalier.reflect.internal.values.ItemEdit;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.ValueDiff;
import dev.espalier.reflect.internal.values.kinds.ValueDiff.Policy;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes one component of every inspected entity. An unwatched entity that lacks the path is skipped. */
record ComponentBinding(InspectedEntities subjects, InspectorEditWriter writer, String component)
        implements FieldBinding {
    /** Setting as little as possible leaves alone what the game changes meanwhile and what cannot be written back. */
    private static final ValueDiff SETTABLE =
            ValueDiff.with(Policy.WHOLE_IF_KEY_REMOVED, Policy.WHOLE_IF_WRAPPED, Policy.WHOLE_IF_OPAQUE);

    @Override
    public CompletableFuture<Void> set(String label, FieldPath path, Value value) {
        return writer.write(label, target -> setting(target, path, old -> value));
    }

    @Override
    public CompletableFuture<Void> change(String label, FieldPath path, UnaryOperator<Value> change) {
        return writer.rewrite(label, target -> {
            Value old = valueAt(target, path);
            if (old == null) {
                return List.of();
            }
            Value next = change.apply(old);
            // Setting the parts of an animation would change it for every entity that shares it.
            return SETTABLE.stoppingAt(at -> ArtChoices.isOtherArt(old, next)).between(path, old, next).stream()
                    .map(found ->
                            Edit.set(target.entity(), component, found.path(), Objects.requireNonNull(found.after())))
                    .toList();
        });
    }

    /** A game is sent only the item, since it may change the others before the edit arrives. */
    @Override
    public CompletableFuture<Void> changeItem(
            String label, FieldPath path, boolean isMap, Function<Value, ItemEdit> edit) {
        if (!writer.editsItems()) {
            return FieldBinding.super.changeItem(label, path, isMap, edit);
        }
        return writer.rewrite(label, target -> {
            Value old = valueAt(target, path);
            if (old == null) {
                return List.of();
            }
            Value.Struct place = Value.struct()
                    .put("op", "item")
                    .put("entity", target.entity())
                    .put("component", component)
                    .put("path", path.toString())
                    .build();
            return List.of(Edit.fromValue(edit.apply(old).writeTo(place)));
        });
    }

    @Override
    public Drag drag(String label, FieldPath path, Consumer<Throwable> failed) {
        return writer.drag(label, (target, move) -> setting(target, path, move), failed);
    }

    @Override
    public @Nullable String nameOf(String entity) {
        return subjects.nameOf(entity);
    }

    private List<Edit> setting(EntityDetail target, FieldPath path, UnaryOperator<Value> change) {
        Value old = valueAt(target, path);
        return old == null ? List.of() : List.of(Edit.set(target.entity(), component, path, change.apply(old)));
    }

    private @Nullable Value valueAt(EntityDetail target, FieldPath path) {
        Value whole = target.components().fields().get(component);
        return whole == null ? null : ValueTrees.at(whole, path);
    }
}
