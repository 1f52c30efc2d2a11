package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Edits a value that has no patch path of its own, such as a sealed type's case, by changing the enclosing value. */
record EnclosingValueBinding(FieldBinding outer, FieldPath holder, Lift lift) implements FieldBinding {

    /** Turns a change at a path into a change of the holder. */
    interface Lift {
        UnaryOperator<Value> of(FieldPath path, UnaryOperator<Value> change);
    }

    /** For the parts below {@code holder}. */
    static EnclosingValueBinding below(FieldBinding outer, FieldPath holder) {
        return new EnclosingValueBinding(outer, holder, (path, change) -> {
            FieldPath rest = new FieldPath(
                    path.steps().subList(holder.steps().size(), path.steps().size()));
            return whole -> rest.set(whole, change.apply(rest.get(whole)));
        });
    }

    @Override
    public CompletableFuture<Void> set(String label, FieldPath path, Value value) {
        return change(label, path, old -> value);
    }

    @Override
    public CompletableFuture<Void> change(String label, FieldPath path, UnaryOperator<Value> change) {
        return outer.change(label, holder, lift.of(path, change));
    }

    @Override
    public Drag drag(String label, FieldPath path, Consumer<Throwable> failed) {
        Drag whole = outer.drag(label, holder, failed);
        return new Drag() {
            @Override
            public void update(UnaryOperator<Value> fromStart) {
                whole.update(lift.of(path, fromStart));
            }

            @Override
            public void commit() {
                whole.commit();
            }

            @Override
            public void cancel() {
                whole.cancel();
            }
        };
    }

    @Override
    public @Nullable String nameOf(String entity) {
        return outer.nameOf(entity);
    }
}
