package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.EditFailures;
import dev.espalier.editor.panels.fields.FieldBinding;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns what the user did into one patch for all the inspected entities. Edits run one at a time, and those that build
 * on a value read it again first, so that two quick clicks on "add" add two items.
 */
final class InspectorEditWriter {
    private final WorldSession session;
    private final InspectedEntities subjects;
    private final SerialTaskQueue queue = new SerialTaskQueue();

    InspectorEditWriter(WorldSession session, InspectedEntities subjects) {
        this.session = session;
        this.subjects = subjects;
    }

    /** Whether the world is a game that takes the edit {@code item}. */
    boolean editsItems() {
        return session.info().getValue().capabilities().contains("items");
    }

    /** For edits that depend only on which components an entity has. */
    CompletableFuture<Void> write(String label, Function<EntityDetail, List<Edit>> edits) {
        List<EntityDetail> seen = subjects.details();
        return subjects.isCapped() ? rewrite(label, edits) : inTurn(() -> send(label, seen, edits));
    }

    /** For edits that depend on an entity's present values. */
    CompletableFuture<Void> rewrite(String label, Function<EntityDetail, List<Edit>> edits) {
        List<String> entities = subjects.entities();
        return inTurn(() -> subjects.read(entities).thenCompose(fresh -> send(label, fresh, edits)));
    }

    FieldBinding.Drag drag(
            String label,
            BiFunction<EntityDetail, UnaryOperator<Value>, List<Edit>> edits,
            Consumer<Throwable> failed) {
        return new Dragging(label, edits, failed);
    }

    /** Runs work after the edits made so far. */
    <T> CompletableFuture<T> inTurn(Supplier<CompletableFuture<T>> work) {
        return queue.submit(work);
    }

    private CompletableFuture<Void> send(
            String label, List<EntityDetail> targets, Function<EntityDetail, List<Edit>> edits) {
        if (targets.isEmpty()) {
            throw EditFailures.refusal("the entity no longer exists");
        }
        List<Edit> patch = new ArrayList<>();
        int reached = 0;
        for (EntityDetail target : targets) {
            reached += patch.addAll(edits.apply(target)) ? 1 : 0;
        }
        if (patch.isEmpty()) {
            return subjects.reread();
        }
        int count = reached;
        return session.edit(counted(label, count), patch).thenCompose(result -> {
            if (subjects.isCapped()) {
                session.announce(
                        String.format(Locale.ROOT, "%s: %,d of %,d entities changed", label, count, targets.size()));
            }
            return subjects.reread();
        });
    }

    static String counted(String label, int entities) {
        return entities == 1 ? label : String.format(Locale.ROOT, "%s on %,d entities", label, entities);
    }

    /** A drag, which starts from the values that it reads first. Until they arrive, only its newest move is kept. */
    private final class Dragging implements FieldBinding.Drag {
        private final BiFunction<EntityDetail, UnaryOperator<Value>, List<Edit>> edits;
        private final String label;
        private WorldSession.@Nullable Gesture gesture;
        private List<EntityDetail> start = List.of();
        private @Nullable UnaryOperator<Value> newest;
        private boolean ended;

        @SuppressWarnings("FutureReturnValueIgnored") // The failure goes to the field.
        Dragging(
                String label,
                BiFunction<EntityDetail, UnaryOperator<Value>, List<Edit>> edits,
                Consumer<Throwable> failed) {
            this.label = label;
            this.edits = edits;
            List<String> entities = subjects.entities();
            inTurn(() -> subjects.read(entities).thenAccept(this::begin)).whenComplete((done, failure) -> {
                if (failure != null) {
                    failed.accept(failure);
                }
            });
        }

        private void begin(List<EntityDetail> targets) {
            start = targets;
            gesture = session.begin(counted(label, targets.size()));
            send();
        }

        @Override
        public void update(UnaryOperator<Value> fromStart) {
            if (!ended) {
                newest = fromStart;
                send();
            }
        }

        private void send() {
            UnaryOperator<Value> move = newest;
            if (gesture != null && move != null) {
                gesture.update(start.stream()
                        .flatMap(target -> edits.apply(target, move).stream())
                        .toList());
            }
        }

        @Override
        public void commit() {
            end(WorldSession.Gesture::commit);
        }

        @Override
        public void cancel() {
            newest = null;
            end(WorldSession.Gesture::cancel);
        }

        @SuppressWarnings("FutureReturnValueIgnored") // The gesture reports its own failures.
        private void end(Consumer<WorldSession.Gesture> how) {
            ended = true;
            if (gesture != null) {
                how.accept(gesture);
            }
            inTurn(() -> {
                if (gesture != null) {
                    how.accept(gesture);
                }
                // An empty patch returns after the gesture's patches are applied, so the next edit reads their outcome.
                return session.edit(label, List.of());
            });
        }
    }
}
