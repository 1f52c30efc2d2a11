package dev.espalier.editor.game.play;

import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SceneEntries;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.history.UndoStep;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.game.play.UndoStepReader.InScene;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.FieldPath;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records the manual edits in one live tab as changes to the game's scenes. They come from the tab's history, so the
 * game's own changes are never included, and they are read as they happen, so they outlive the game. UI thread.
 */
final class ManualEditLog {
    private final ClientSession session;
    private final Map<UndoStep, List<InScene>> byStep = new WeakHashMap<>();
    private final Map<LiveEntityIds.Entry, Set<String>> otherIds = new HashMap<>();

    /** The changes of the steps that the history no longer holds. */
    private final List<InScene> earlier = new ArrayList<>();

    private LiveEntityIds entries = new LiveEntityIds(otherIds);
    private CompletableFuture<?> reading = CompletableFuture.completedFuture(true);
    private UndoHistory.@Nullable State declined;

    ManualEditLog(ClientSession session) {
        this.session = session;
        session.history().observer(new UndoHistory.StepObserver() {
            @Override
            public CompletableFuture<?> ready() {
                return reading;
            }

            @Override
            public void after(UndoStep step) {
                read(step);
            }

            @Override
            public void dropped(UndoStep step) {
                reading = reading.thenRun(() -> fold(step, earlier));
            }

            @Override
            public void cleared() {
                entries = new LiveEntityIds(otherIds);
                if (isDeclined()) {
                    declined = null;
                    reading = reading.thenRun(earlier::clear);
                }
            }
        });
    }

    /** The user does not want these edits. They can still be kept until another game takes over the tab. */
    void decline() {
        declined = session.history().state().getValue();
    }

    boolean isDeclined() {
        UndoHistory.State now = session.history().state().getValue();
        return declined != null
                && declined.done() == now.done()
                && declined.steps().equals(now.steps());
    }

    private void read(UndoStep step) {
        UndoStepReader reader = new UndoStepReader(step, session.schema().getValue());
        LiveEntityIds known = entries;
        SceneEntries question = reader.question(known);
        // A world of actors and bodies has no scenes, and is not asked.
        CompletableFuture<LiveEntityIds.Found> asked =
                question == null || !SessionCapabilities.creates(session.info().getValue())
                        ? CompletableFuture.completedFuture(LiveEntityIds.Found.NOTHING)
                        : session.call(question).thenApply(known::take);
        reading = reading.thenCombine(asked, (before, found) -> byStep.put(step, reader.changes(known, found)))
                .exceptionally(failure -> {
                    session.report("Keep Changes will not list " + step.label(), failure);
                    return List.of();
                });
    }

    private void fold(UndoStep step, List<InScene> into) {
        List<InScene> changes = byStep.getOrDefault(step, List.of());
        if (step.isByHand()) {
            into.addAll(changes);
        } else {
            // A later change from the file takes precedence.
            into.removeIf(coveredBy(changes));
        }
    }

    /** By scene, the changes of the steps that are done, oldest first. */
    CompletableFuture<Map<URI, ManualSceneEdits>> all() {
        return session.history().inTurn(() -> reading).thenApply(read -> {
            UndoHistory.State state = session.history().state().getValue();
            List<InScene> all = new ArrayList<>(earlier);
            state.steps().subList(0, state.done()).forEach(step -> fold(step, all));
            Map<URI, ManualSceneEdits> byScene = new LinkedHashMap<>();
            all.forEach(edit -> byScene.computeIfAbsent(
                            edit.scene(), absent -> new ManualSceneEdits(new ArrayList<>(), new HashMap<>()))
                    .changes()
                    .add(edit.change()));
            otherIds.forEach((entry, ids) -> Optional.ofNullable(byScene.get(entry.scene()))
                    .ifPresent(scene -> scene.otherIds().put(entry.id(), List.copyOf(ids))));
            return byScene;
        });
    }

    /** Forgets the edits behind changes that are now in the file, so that they never undo a later edit of the file. */
    void kept(URI scene, List<EntityChange> changes) {
        Predicate<InScene> covered = coveredBy(
                changes.stream().map(change -> new InScene(scene, change)).toList());
        earlier.removeIf(covered);
        byStep.replaceAll(
                (step, edits) -> edits.stream().filter(covered.negate()).toList());
    }

    private Predicate<InScene> coveredBy(List<InScene> newer) {
        Map<LiveEntityIds.Entry, List<EntityChange>> byEntity = new HashMap<>();
        newer.forEach(each -> byEntity.computeIfAbsent(
                        new LiveEntityIds.Entry(each.scene(), each.change().id()), absent -> new ArrayList<>())
                .add(each.change()));
        return edit -> Stream.concat(
                        Stream.of(edit.change().id()),
                        otherIds
                                .getOrDefault(
                                        new LiveEntityIds.Entry(
                                                edit.scene(), edit.change().id()),
                                        Set.of())
                                .stream())
                .flatMap(id -> byEntity.getOrDefault(new LiveEntityIds.Entry(edit.scene(), id), List.of()).stream())
                .anyMatch(change -> covers(change, edit.change()));
    }

    private static boolean covers(EntityChange wide, EntityChange narrow) {
        // An added entity that was then applied to a prefab comes with that prefab.
        if (narrow instanceof EntityChange.Added
                && wide instanceof EntityChange.ComponentAdded part
                && part.component().equals(TypeNames.PREFAB_PART)) {
            return true;
        }
        if (wide instanceof EntityChange.OfComponent one && narrow instanceof EntityChange.OfComponent other) {
            boolean same = shortName(one).equals(shortName(other));
            if (one instanceof EntityChange.FieldChanged field) {
                FieldPath path = field.path();
                return same
                        && other instanceof EntityChange.FieldChanged part
                        && part.path().steps().size() >= path.steps().size()
                        && part.path().prefix(path.steps().size()).equals(path);
            }
            return same && (!(one instanceof EntityChange.Painted) || other instanceof EntityChange.Painted);
        }
        return wide instanceof EntityChange.Added
                || wide instanceof EntityChange.Removed
                || wide.getClass() == narrow.getClass();
    }

    /** The file may know a type by its short name alone. */
    private static String shortName(EntityChange.OfComponent change) {
        return change.component().replaceFirst("^[^#]*\\.", "");
    }
}
