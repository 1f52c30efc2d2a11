package dev.espalier.editor.play;

import dev.espalier.ecs.internal.diff.Change;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.history.History;
import dev.espalier.editor.history.Step;
import dev.espalier.editor.play.StepReader.InScene;
import dev.espalier.reflect.value.FieldPath;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;

/**
 * The edits made by hand in one live tab, as changes to the game's scenes. They come from the tab's history, so the
 * game's own drift is never among them; and they are read as they happen, so they outlive the game. UI thread.
 */
final class HandEdits {
    private final ClientSession session;
    private final Map<Step, List<InScene>> byStep = new WeakHashMap<>();
    private Entries entries = new Entries();
    private CompletableFuture<?> reading = CompletableFuture.completedFuture(true);

    HandEdits(ClientSession session) {
        this.session = session;
        session.history().witness(new History.Witness() {
            @Override
            public CompletableFuture<?> before(List<Edit> edits) {
                // Once an entity is destroyed, the game can no longer say which line of the file it was.
                List<String> doomed = StepReader.destroyedBy(edits);
                return doomed.isEmpty() ? CompletableFuture.completedFuture(true) : learn(doomed, List.of(), List.of());
            }

            @Override
            public void after(Step step) {
                read(step);
            }

            @Override
            public void cleared() {
                entries = new Entries();
            }
        });
    }

    private void read(Step step) {
        StepReader reader = new StepReader(step, session.schema().getValue());
        Entries known = entries;
        CompletableFuture<Entries.Found> asked = learn(reader.named(), reader.toRead(), reader.made());
        reading = reading.thenCombine(asked, (earlier, found) -> byStep.put(step, reader.changes(known, found)))
                .exceptionally(failure -> {
                    session.report("Keep Changes will not list " + step.label(), failure);
                    return List.of();
                });
    }

    private CompletableFuture<Entries.Found> learn(List<String> named, List<String> read, List<String> made) {
        Entries known = entries;
        List<String> unknown =
                named.stream().filter(entity -> !known.has(entity)).toList();
        if (unknown.isEmpty() && read.isEmpty() && made.isEmpty()) {
            return CompletableFuture.completedFuture(Entries.Found.NOTHING);
        }
        // A game with no scenes, or too old to have this method, has nothing to keep.
        return session.call(Entries.request(unknown, read, made))
                .handle((reply, failure) -> failure == null ? known.take(reply) : Entries.Found.NOTHING);
    }

    /** By scene, the changes of the steps that are done, oldest first. */
    CompletableFuture<Map<URI, List<Change>>> all() {
        return session.history().inTurn(() -> reading).thenApply(read -> {
            History.State state = session.history().state().getValue();
            List<InScene> all = new ArrayList<>();
            for (Step step : state.steps().subList(0, state.done())) {
                List<InScene> changes = byStep.getOrDefault(step, List.of());
                if (step.isByHand()) {
                    all.addAll(changes);
                } else {
                    // What the file has said since is the newer word.
                    all.removeIf(edit -> changes.stream().anyMatch(synced -> covers(synced, edit)));
                }
            }
            Map<URI, List<Change>> byScene = new LinkedHashMap<>();
            all.forEach(edit -> byScene.computeIfAbsent(edit.scene(), absent -> new ArrayList<>())
                    .add(edit.change()));
            return byScene;
        });
    }

    /** Forgets the edits behind changes that are now in the file, so that they never undo a later edit of the file. */
    void kept(URI scene, List<Change> changes) {
        Map<String, List<Change>> byId = new LinkedHashMap<>();
        changes.forEach(change ->
                byId.computeIfAbsent(change.id(), absent -> new ArrayList<>()).add(change));
        byStep.replaceAll((step, edits) -> edits.stream()
                .filter(edit -> byId.getOrDefault(edit.change().id(), List.of()).stream()
                        .noneMatch(change -> covers(new InScene(scene, change), edit)))
                .toList());
    }

    private static boolean covers(InScene newer, InScene older) {
        Change wide = newer.change();
        Change narrow = older.change();
        if (!newer.scene().equals(older.scene()) || !wide.id().equals(narrow.id())) {
            return false;
        }
        if (wide instanceof Change.OfComponent one && narrow instanceof Change.OfComponent other) {
            boolean same = shortName(one).equals(shortName(other));
            if (one instanceof Change.FieldChanged field) {
                FieldPath path = field.path();
                return same
                        && other instanceof Change.FieldChanged part
                        && part.path().steps().size() >= path.steps().size()
                        && part.path().prefix(path.steps().size()).equals(path);
            }
            return same && (!(one instanceof Change.Painted) || other instanceof Change.Painted);
        }
        return wide instanceof Change.Added || wide instanceof Change.Removed || wide.getClass() == narrow.getClass();
    }

    /** The file may know a type by its short name alone. */
    private static String shortName(Change.OfComponent change) {
        return change.component().replaceFirst("^[^#]*\\.", "");
    }
}
