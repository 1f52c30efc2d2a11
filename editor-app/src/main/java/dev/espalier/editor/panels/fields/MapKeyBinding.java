package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.internal.values.ItemEdit;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Edits a map's text key: setting it moves the value to the new key, in the same position. */
record MapKeyBinding(FieldBinding outer, FieldPath map, String key) implements FieldBinding {
    @Override
    public CompletableFuture<Void> set(String label, FieldPath path, Value value) {
        return change(label, path, old -> value);
    }

    @Override
    public CompletableFuture<Void> change(String label, FieldPath path, UnaryOperator<Value> change) {
        return outer.changeItem(
                label,
                map,
                true,
                old -> ItemEdit.rename(
                        Value.of(key), Value.of(change.apply(Value.of(key)).asText())));
    }

    @Override
    public Drag drag(String label, FieldPath path, Consumer<Throwable> failed) {
        throw new IllegalStateException("a key is not dragged");
    }

    @Override
    public @Nullable String nameOf(String entity) {
        return outer.nameOf(entity);
    }
}
