package dev.espalier.editor.game.tweaks;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatchAll;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.Tweak;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.history.UndoStep;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Reads the steps of a live tab's history as tweaks, as they happen, so that they outlive their entities and the game.
 * Entities that came from a file are left to that file. UI thread.
 */
final class TweakLog {
    /** A step on more entities is better made in the query console, which gives its query. */
    private static final int MAX_ENTITIES = 20;

    private static final Set<String> WRITES = Set.of("set", "put", "remove");

    /** What one step gives, and whether it also did something to code-made entities that no tweak can do again. */
    private static final class Reading {
        final List<TweakRow> rows = new ArrayList<>();
        CompletableFuture<?> done = CompletableFuture.completedFuture(true);
        boolean partial;
    }

    private final ClientSession session;
    private final Map<UndoStep, Reading> byStep = new LinkedHashMap<>();
    private Set<UndoStep> undone = Set.of();

    TweakLog(ClientSession session) {
        this.session = session;
        session.history().state().subscribe(this::follow);
    }

    private void follow(UndoHistory.State state) {
        Set<UndoStep> present = new HashSet<>(state.steps());
        undone.stream().filter(step -> !present.contains(step)).forEach(byStep::remove);
        undone = Set.copyOf(state.steps().subList(state.done(), state.steps().size()));
        for (UndoStep step : state.steps()) {
            if (step.isByHand() && !byStep.containsKey(step)) {
                Reading reading = new Reading();
                byStep.put(step, reading);
                reading.done = read(step, reading).exceptionally(gameIsGone -> reading.partial = true);
            }
        }
    }

    private CompletableFuture<Boolean> read(UndoStep step, Reading into) {
        if (step.request() instanceof WorldPatchAll all) {
            return add(into, tweakOf(all.expr(), null, all.edit()), null, 1);
        }
        if (step.request() instanceof ObjectSet set && !isHandle(set.root())) {
            return add(into, new Tweak(null, set.root(), set.path(), set.value()), set.root(), 1);
        }
        Map<String, List<Value.Struct>> byEntity = new LinkedHashMap<>();
        if (step.request() instanceof ObjectSet set) {
            byEntity.put(set.root(), List.of(asEdit(set)));
        }
        step.edits().stream().map(Edit::toValue).forEach(edit -> {
            if (edit.get("entity") instanceof Value.Text entity
                    && !entity.value().startsWith("$")) {
                byEntity.computeIfAbsent(entity.value(), first -> new ArrayList<>())
                        .add(edit);
            }
        });
        CompletableFuture<Boolean> all = CompletableFuture.completedFuture(true);
        for (Value.Struct edit : byEntity.getOrDefault(Edit.GLOBALS, List.of())) {
            all = all.thenCompose(before -> add(into, tweakOf(null, Edit.GLOBALS, edit), Edit.GLOBALS, 1));
        }
        byEntity.remove(Edit.GLOBALS);
        into.partial = byEntity.size() > MAX_ENTITIES;
        for (String entity : into.partial ? Set.<String>of() : byEntity.keySet()) {
            CompletableFuture<List<EntityDetail>> found = session.details(List.of(entity));
            all = all.thenCompose(before -> found)
                    .thenCompose(alive -> alive.isEmpty() || alive.get(0).source() != null
                            ? CompletableFuture.completedFuture(true)
                            : readEntity(into, alive.get(0), Objects.requireNonNull(byEntity.get(entity))));
        }
        return all;
    }

    private CompletableFuture<Boolean> readEntity(Reading into, EntityDetail entity, List<Value.Struct> edits) {
        // A component that the step added cannot find the entity before the tweak has added it.
        Value.Struct own = entity.components();
        for (Value.Struct edit : edits) {
            if (edit.get("op").equals(Value.of("put")) && own.fields().size() > 1) {
                String added = shortest(edit.get("component").asText());
                for (String name : own.fields().keySet()) {
                    own = shortest(name).equals(added) ? own.without(name) : own;
                }
            }
        }
        return TweakQueries.propose(session, entity.entity(), entity.name(), own)
                .thenCompose(proposal -> {
                    CompletableFuture<Boolean> all = CompletableFuture.completedFuture(true);
                    for (Value.Struct edit : edits) {
                        Tweak tweak = tweakOf(proposal.query(), null, edit);
                        all = all.thenCompose(before -> add(into, tweak, entity.entity(), proposal.matches()));
                    }
                    return all;
                });
    }

    private static boolean isHandle(String root) {
        return ObjectMessages.isEntity(root) && !root.equals(Edit.GLOBALS);
    }

    private static Value.Struct asEdit(ObjectSet set) {
        List<FieldPath.Step> steps = set.path().steps();
        return Edit.set(
                        set.root(),
                        ((FieldPath.Key) steps.get(0)).name(),
                        new FieldPath(steps.subList(1, steps.size())),
                        Objects.requireNonNull(set.value()))
                .toValue();
    }

    /** Null for an edit that is no write of a value. */
    private @Nullable Tweak tweakOf(@Nullable String query, @Nullable String root, Value.Struct edit) {
        if (!WRITES.contains(edit.get("op").asText())) {
            return null;
        }
        FieldPath inner = FieldPath.parse(edit.get("path") instanceof Value.Text path ? path.value() : "");
        FieldPath path =
                FieldPath.root().key(shortest(edit.get("component").asText())).then(inner);
        return new Tweak(query, root, path, edit.get("value"));
    }

    private String shortest(String component) {
        return TweakQueries.shortest(session.schema().getValue(), component);
    }

    /**
     * @param example a root under which the path leads somewhere, if one is known
     * @param matches how many entities a proposed query found, and 1 for any other tweak
     */
    private CompletableFuture<Boolean> add(Reading into, @Nullable Tweak tweak, @Nullable String example, int matches) {
        if (tweak == null || !lasts(Objects.requireNonNull(tweak.value()))) {
            into.partial = true;
            return CompletableFuture.completedFuture(false);
        }
        TweakRow row = new TweakRow(tweak);
        // The user changed one entity, and may not mean all that are like it.
        row.ticked.set(matches == 1);
        row.remark.set(matches == 1 ? "" : DisplayText.count(matches, "match", "matches"));
        into.rows.add(row);
        return TweakPlaces.read(session, row, example);
    }

    /** A handle and an opaque part mean nothing in the next run. */
    private static boolean lasts(Value value) {
        List<String> handles = new ArrayList<>();
        ValueTrees.eachTarget(value, handles::add);
        return handles.isEmpty()
                && !ValueTrees.holdsOpaque(value)
                && !(value instanceof Value.Struct struct
                        && struct.get(ObjectMessages.ROOT_KEY) instanceof Value.Text root
                        && isHandle(root.value()));
    }

    /** The tweaks of the steps that are done, without those that a later one covers. */
    CompletableFuture<PendingTweaks> all() {
        return session.history()
                .inTurn(() -> CompletableFuture.allOf(
                        byStep.values().stream().map(reading -> reading.done).toArray(CompletableFuture[]::new)))
                .thenApply(read -> {
                    List<TweakRow> rows = new ArrayList<>();
                    List<String> partial = new ArrayList<>();
                    byStep.forEach((step, reading) -> {
                        if (!undone.contains(step)) {
                            for (TweakRow row : reading.rows) {
                                rows.removeIf(earlier -> TweakRow.covers(row.tweak(), earlier.tweak()));
                                rows.add(row);
                            }
                            if (reading.partial) {
                                partial.add(step.label());
                            }
                        }
                    });
                    return new PendingTweaks(rows, partial.stream().distinct().toList());
                });
    }

    /** Forgets the rows that are now in a set, and the older ones that they cover. */
    void kept(List<Tweak> tweaks) {
        byStep.values()
                .forEach(reading -> reading.rows.removeIf(
                        row -> tweaks.stream().anyMatch(tweak -> TweakRow.covers(tweak, row.tweak()))));
    }
}
