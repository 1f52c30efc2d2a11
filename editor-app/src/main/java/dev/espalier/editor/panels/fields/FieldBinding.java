package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.internal.values.ItemEdit;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The destination of the edits made in a tree of fields. Each future completes once the fields show the outcome. */
public interface FieldBinding {
    /** Sets a path to one value in everything that is being edited. */
    CompletableFuture<Void> set(String label, FieldPath path, Value value);

    /** Computes a new value at a path from the present one, in each thing that is being edited. */
    CompletableFuture<Void> change(String label, FieldPath path, UnaryOperator<Value> change);

    /**
     * Changes one item of a collection in each thing that is being edited.
     *
     * @param edit is given the collection that is there now
     */
    default CompletableFuture<Void> changeItem(
            String label, FieldPath path, boolean isMap, Function<Value, ItemEdit> edit) {
        return change(label, path, old -> edit.apply(old).applyTo(old, isMap));
    }

    Drag drag(String label, FieldPath path, Consumer<Throwable> failed);

    /** The name of an entity that these values refer to, or null if it is dead. */
    @Nullable
    String nameOf(String entity);

    /** Many changes to one path that form one undo step. */
    interface Drag {
        /** The function is given the value that the place had when the drag began. */
        void update(UnaryOperator<Value> fromStart);

        void commit();

        void cancel();
    }
}
