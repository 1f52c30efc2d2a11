package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A binding to a value that exists only in the editor, such as an action's argument. */
public final class LocalValueBinding implements FieldBinding {
    private final UnaryOperator<String> names;
    private final Consumer<Value> changed;
    private Value value;

    public LocalValueBinding(Value value, UnaryOperator<String> names, Consumer<Value> changed) {
        this.value = value;
        this.names = names;
        this.changed = changed;
    }

    public Value value() {
        return value;
    }

    @Override
    public CompletableFuture<Void> set(String label, FieldPath path, Value part) {
        return change(label, path, old -> part);
    }

    @Override
    public CompletableFuture<Void> change(String label, FieldPath path, UnaryOperator<Value> change) {
        try {
            store(path.set(value, change.apply(path.get(value))));
            return CompletableFuture.completedFuture(null);
        } catch (ValueException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public Drag drag(String label, FieldPath path, Consumer<Throwable> failed) {
        Value start = value;
        return new Drag() {
            @Override
            public void update(UnaryOperator<Value> fromStart) {
                store(path.set(start, fromStart.apply(path.get(start))));
            }

            @Override
            public void commit() {
                store(value);
            }

            @Override
            public void cancel() {
                store(start);
            }
        };
    }

    @Override
    public String nameOf(String entity) {
        return names.apply(entity);
    }

    private void store(Value next) {
        value = next;
        changed.accept(next);
    }
}
