package dev.espalier.editor.panels.objects;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.UndoResult;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectAddress;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSet;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.FieldBinding;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes the place of one row, each edit as a step of the history. */
record ObjectBinding(WorldSession session, ObjectNode node, ObjectAddress address) implements FieldBinding {
    @Override
    public CompletableFuture<Void> set(String label, FieldPath path, Value value) {
        Value whole = path.set(node.summary().value(), value);
        return session.perform(label, setting(path, value), UndoResult::undo).thenRun(() -> node.wrote(whole));
    }

    @Override
    public CompletableFuture<Void> change(String label, FieldPath path, UnaryOperator<Value> change) {
        try {
            return set(label, path, change.apply(path.get(node.summary().value())));
        } catch (ValueException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private ObjectSet setting(FieldPath path, Value value) {
        return new ObjectSet(address.root(), address.path().then(path), value);
    }

    @Override
    public @Nullable String nameOf(String entity) {
        return node.tree.nameOf(entity);
    }

    /** The first write's undo takes back the whole drag. A move that has not been sent yet is replaced by the next. */
    @Override
    public Drag drag(String label, FieldPath path, Consumer<Throwable> failed) {
        Value start = path.get(node.summary().value());
        return new Drag() {
            private final SerialTaskQueue queue = new SerialTaskQueue();
            private final List<Edit> undo = new ArrayList<>();
            private @Nullable ObjectSet last;
            private CompletableFuture<?> unsent = CompletableFuture.completedFuture(true);

            @Override
            public void update(UnaryOperator<Value> fromStart) {
                ObjectSet move = setting(path, fromStart.apply(start));
                unsent.cancel(false);
                unsent = queue.submit(() -> session.call(move).handle((result, failure) -> {
                    if (failure != null) {
                        failed.accept(failure);
                        return true;
                    }
                    last = move;
                    if (undo.isEmpty()) {
                        undo.addAll(result.undo());
                    }
                    return true;
                }));
            }

            @Override
            public void commit() {
                end(() -> last == null
                        ? CompletableFuture.completedFuture(true)
                        : session.perform(label, last, again -> List.copyOf(undo))
                                .thenApply(again -> true));
            }

            @Override
            public void cancel() {
                unsent.cancel(false);
                end(() -> session.call(new WorldPatch(List.copyOf(undo))).thenApply(result -> true));
            }

            private void end(Supplier<CompletableFuture<Boolean>> last) {
                CompletableFuture<Boolean> ended = queue.submit(last);
                session.expectStep(ended);
                session.reportFailure(label, ended);
            }
        };
    }
}
